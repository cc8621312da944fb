// msort, which sorts a single tensor along its first dimension.

#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>
#include <limits>

namespace samples {

// `Sorter::sort_rows<Key>(keys)` returns the contiguous matrix `keys` with each
// row sorted, and may overwrite it.
template <class Sorter, class Key>
at::Tensor msort_as(const at::Tensor& self) {
  if (self.numel() <= 1) {
    return self.clone();
  }
  const auto columns = self.reshape({self.size(0), -1}).t();
  const at::Tensor keys = self.new_empty(
      columns.sizes(),
      self.options().dtype(c10::CppTypeToScalarType<Key>::value));
  keys.copy_(columns);
  if constexpr (std::numeric_limits<Key>::has_quiet_NaN) {
    // NaN sorts last, but a radix sort puts one with its sign bit set first.
    keys.masked_fill_(keys.isnan(), std::numeric_limits<Key>::quiet_NaN());
  }
  auto out = self.new_empty(self.sizes());
  out.view({self.size(0), -1}).t().copy_(Sorter::template sort_rows<Key>(keys));
  return out;
}

// Narrow dtypes are widened, which loses nothing, since CUB takes seconds to
// compile for each type of key.
template <class Sorter>
at::Tensor msort(const at::Tensor& self) {
  switch (self.scalar_type()) {
    case at::kBool:
    case at::kByte:
    case at::kChar:
    case at::kShort:
    case at::kInt:
      return msort_as<Sorter, int32_t>(self);
    case at::kLong:
      return msort_as<Sorter, int64_t>(self);
    case at::kHalf:
    case at::kBFloat16:
    case at::kFloat:
      return msort_as<Sorter, float>(self);
    case at::kDouble:
      return msort_as<Sorter, double>(self);
    default:
      TORCH_CHECK_NOT_IMPLEMENTED(
          false, "\"msort\" not implemented for '", self.scalar_type(), "'");
  }
}

} // namespace samples
