// masked_logaddexp, whose masks are optional.

#pragma once

#include <ATen/Dispatch.h>
#include <ATen/ExpandUtils.h>
#include <ATen/OpMathType.h>

#include <cmath>
#include <limits>
#include <optional>

#include "arguments.h"
#include "elements.h"

namespace samples {

// An element that is masked out reads as log(0), and so adds nothing.
template <class T>
struct Masked {
  using Math = at::opmath_type<T>;

  Elements<const T> values;
  Elements<const bool> mask;

  C10_HOST_DEVICE Math operator[](int64_t i) const {
    const bool kept = mask.data == nullptr || mask[i];
    return kept ? static_cast<Math>(values[i])
                : -std::numeric_limits<Math>::infinity();
  }
};

template <class T>
Masked<T> masked(
    const at::Tensor& values,
    const std::optional<at::Tensor>& mask,
    at::IntArrayRef shape) {
  return {
      elements<T>(values.expand(shape)),
      mask ? elements<bool>(mask->expand(shape)) : Elements<const bool>{}};
}

template <class T>
struct LogAddExp {
  T* out;
  Masked<T> self;
  Masked<T> other;

  C10_HOST_DEVICE void operator()(int64_t i) const {
    const auto a = self[i];
    const auto b = other[i];
    // The difference of two equal infinities is NaN.
    const auto gap = a == b ? 0 : std::fabs(a - b);
    out[i] = static_cast<T>((a > b ? a : b) + std::log1p(std::exp(-gap)));
  }
};

inline void check_mask(
    const char* name,
    const std::optional<at::Tensor>& mask,
    const at::Tensor& values) {
  if (!mask) {
    return;
  }
  check_dtype(name, *mask, at::kBool);
  TORCH_CHECK(
      at::is_expandable_to(mask->sizes(), values.sizes()),
      name,
      " of shape ",
      mask->sizes(),
      " does not broadcast to ",
      values.sizes());
}

template <class Loop>
at::Tensor masked_logaddexp(
    const at::Tensor& self,
    const at::Tensor& other,
    const std::optional<at::Tensor>& self_mask,
    const std::optional<at::Tensor>& other_mask) {
  check_dtype("other", other, self.scalar_type());
  check_mask("self_mask", self_mask, self);
  check_mask("other_mask", other_mask, other);
  auto out = self.new_empty(at::infer_size(self.sizes(), other.sizes()));

  AT_DISPATCH_FLOATING_TYPES_AND2(
      at::kHalf, at::kBFloat16, self.scalar_type(), "masked_logaddexp", [&] {
        Loop::run(
            out.numel(),
            LogAddExp<scalar_t>{
                out.mutable_data_ptr<scalar_t>(),
                masked<scalar_t>(self, self_mask, out.sizes()),
                masked<scalar_t>(other, other_mask, out.sizes())});
      });
  return out;
}

} // namespace samples
