// Counts the calling thread's heap allocations.

#pragma once

#include <cstddef>

namespace samedev::test {

size_t allocation_count();

} // namespace samedev::test
