// Calls a lambda once, with scalar_t naming a tensor's element type.
#pragma once
#include <c10/core/ScalarType.h>
#include <c10/util/Exception.h>

#define AT_DISPATCH_AS(tag, type, ...)      \
  case at::ScalarType::tag: {               \
    using scalar_t [[maybe_unused]] = type; \
    return __VA_ARGS__();                   \
  }

#define AT_DISPATCH_FLOATING_TYPES(dtype, name, ...)        \
  [&] {                                                     \
    switch (dtype) {                                        \
      AT_DISPATCH_AS(Double, double, __VA_ARGS__)           \
      AT_DISPATCH_AS(Float, float, __VA_ARGS__)             \
      default:                                              \
        TORCH_CHECK(false, name, " lacks this scalar type") \
    }                                                       \
  }()
