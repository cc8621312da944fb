// The stable ABI's check, which throws a standard exception.
#pragma once
#include <c10/macros/Macros.h>
#include <stdexcept>

#define STD_TORCH_CHECK(ok, ...)   \
  if (C10_UNLIKELY(!(ok))) {       \
    throw std::runtime_error(#ok); \
  }
