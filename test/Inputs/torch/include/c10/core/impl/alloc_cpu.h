// Memory on the host.
#pragma once
#include <c10/macros/Macros.h>

namespace c10 {
void* alloc_cpu(size_t nbytes);
} // namespace c10
