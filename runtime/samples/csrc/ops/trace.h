// trace, whose sum is wider than its single tensor's dtype.

#pragma once

#include <ATen/Dispatch.h>
#include <ATen/OpMathType.h>

#include <algorithm>
#include <type_traits>

#include "elements.h"

namespace samples {

// Lane i adds up terms i, i + lanes, i + 2 * lanes and so on.
template <class Term, class Sum, class Out>
struct LaneSums {
  Out* out;
  Elements<const Term> terms;
  int64_t count;
  int64_t lanes;

  C10_HOST_DEVICE void operator()(int64_t lane) const {
    Sum sum = 0;
    for (int64_t i = lane; i < count; i += lanes) {
      sum += static_cast<Sum>(terms[i]);
    }
    out[lane] = static_cast<Out>(sum);
  }
};

// Two passes need no atomics, so the sum is the same on every run.
template <class Loop, class T>
at::Tensor sum_in_lanes(const at::Tensor& terms) {
  constexpr bool integral = std::is_integral_v<T>;
  using Sum = std::conditional_t<integral, int64_t, at::opmath_type<T>>;
  using Out = std::conditional_t<integral, int64_t, T>;

  const int64_t lanes = std::min<int64_t>(terms.numel(), 256);
  const at::Tensor sums = terms.new_empty(
      {lanes}, terms.options().dtype(c10::CppTypeToScalarType<Sum>::value));
  at::Tensor out = terms.new_empty(
      {}, terms.options().dtype(c10::CppTypeToScalarType<Out>::value));
  Loop::run(
      lanes,
      LaneSums<T, Sum, Sum>{
          sums.mutable_data_ptr<Sum>(),
          elements<T>(terms),
          terms.numel(),
          lanes});
  Loop::run(
      1,
      LaneSums<Sum, Sum, Out>{
          out.mutable_data_ptr<Out>(), elements<Sum>(sums), lanes, 1});
  return out;
}

template <class Loop>
at::Tensor trace(const at::Tensor& self) {
  TORCH_CHECK(
      self.dim() == 2,
      "expected self to be a matrix, but got shape ",
      self.sizes());
  return AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(
      at::kHalf, at::kBFloat16, self.scalar_type(), "trace", [&] {
        return sum_in_lanes<Loop, scalar_t>(self.diagonal());
      });
}

} // namespace samples
