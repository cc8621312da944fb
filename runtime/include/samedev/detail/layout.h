// Does the arithmetic on sizes and strides that came from outside, and throws
// where it would overflow.

#pragma once

#include <samedev/error.h>
#include <samedev/int_span.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <string>

namespace samedev::detail {

/// NumPy's limit.
inline constexpr size_t max_dims = 64;
inline constexpr int64_t max_bytes = std::numeric_limits<std::ptrdiff_t>::max();

using Dims = std::array<int64_t, max_dims>;

inline void require_rank(size_t rank) {
  if (rank > max_dims) {
    throw Error(
        "the tensor has " + std::to_string(rank) +
        " dimensions, and a view holds at most " + std::to_string(max_dims));
  }
}

inline void require_stride_count(IntSpan sizes, IntSpan strides) {
  if (strides.size() != sizes.size()) {
    throw Error(
        "sizes " + sizes.str() + " and strides " + strides.str() +
        " differ in length");
  }
}

/// A size of 0 excuses no overflow of the others, since row-major strides are
/// their products.
inline int64_t checked_numel(IntSpan sizes, int64_t itemsize) {
  require_rank(sizes.size());
  int64_t bytes = itemsize;
  bool empty = false;
  for (const int64_t size : sizes) {
    if (size < 0) {
      throw Error("sizes " + sizes.str() + " include a negative one");
    }
    if (size > max_bytes / bytes) {
      throw Error("sizes " + sizes.str() + " overflow the address space");
    }
    empty = empty || size == 0;
    bytes *= std::max<int64_t>(size, 1);
  }
  return empty ? 0 : bytes / itemsize;
}

/// The sizes must have passed checked_numel.
inline Dims row_major_strides(IntSpan sizes) {
  Dims strides{};
  int64_t stride = 1;
  for (size_t i = sizes.size(); i-- > 0;) {
    strides[i] = stride;
    stride *= std::max<int64_t>(sizes[i], 1);
  }
  return strides;
}

/// A stride that is never stepped along may be anything, so where it is no
/// whole number of elements the row-major one takes its place.
inline Dims
element_strides(IntSpan sizes, IntSpan byte_strides, int64_t itemsize) {
  const bool empty = checked_numel(sizes, itemsize) == 0;
  require_stride_count(sizes, byte_strides);
  Dims strides = row_major_strides(sizes);
  for (size_t i = 0; i < sizes.size(); ++i) {
    if (byte_strides[i] % itemsize == 0) {
      strides[i] = byte_strides[i] / itemsize;
    } else if (!empty && sizes[i] > 1) {
      throw Error(
          "byte strides " + byte_strides.str() +
          " are not multiples of the item size, " + std::to_string(itemsize));
    }
  }
  return strides;
}

/// Ensures that no element's offset or address overflows. No size may be 0.
inline void require_addressable(
    uintptr_t address,
    IntSpan sizes,
    IntSpan strides,
    int64_t itemsize) {
  int64_t below = 0;
  int64_t above = itemsize;
  bool fits = true;
  for (size_t i = 0; fits && i < sizes.size(); ++i) {
    const int64_t unit = (sizes[i] - 1) * itemsize;
    if (unit == 0) {
      continue;
    }
    const int64_t limit = (max_bytes - below - above) / unit;
    fits = strides[i] >= -limit && strides[i] <= limit;
    if (fits && strides[i] < 0) {
      below -= strides[i] * unit;
    } else if (fits) {
      above += strides[i] * unit;
    }
  }
  if (!fits || static_cast<uintptr_t>(below) >= address ||
      static_cast<uintptr_t>(above) > UINTPTR_MAX - address) {
    throw Error(
        "sizes " + sizes.str() + " with strides " + strides.str() +
        " reach outside the address space");
  }
}

} // namespace samedev::detail
