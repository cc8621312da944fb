// Applies a formula to lists of tensors: many tensors to a launch where they
// are all laid out alike, and else one at a time.

#pragma once

#include <ATen/Dispatch.h>
#include <ATen/ExpandUtils.h>
#include <ATen/OpMathType.h>

#include <algorithm>
#include <array>
#include <vector>

#include "arguments.h"
#include "elements.h"

namespace samples {

template <size_t N>
using Lists = std::array<at::TensorList, N>;

// Numbers the elements of several contiguous tensors in one sequence.
template <class T, size_t N, class Formula>
struct FusedMap {
  // A kernel's arguments must fit in 4 KB.
  static constexpr size_t capacity = 64;

  Formula formula;
  size_t count = 0;
  int64_t starts[capacity + 1] = {};
  const T* inputs[N][capacity] = {};
  T* outputs[capacity] = {};

  C10_HOST_DEVICE void operator()(int64_t i) const {
    // The last tensor that starts at or before i, which cannot be an empty one.
    size_t t = 0;
    for (size_t step = capacity / 2; step > 0; step /= 2) {
      if (t + step < count && starts[t + step] <= i) {
        t += step;
      }
    }
    at::opmath_type<T> x[N];
    for (size_t n = 0; n < N; ++n) {
      x[n] = inputs[n][t][i - starts[t]];
    }
    outputs[t][i - starts[t]] = static_cast<T>(formula(x));
  }
};

template <class T, size_t N, class Formula>
struct StridedMap {
  Formula formula;
  T* output;
  Elements<const T> inputs[N] = {};

  C10_HOST_DEVICE void operator()(int64_t i) const {
    at::opmath_type<T> x[N];
    for (size_t n = 0; n < N; ++n) {
      x[n] = inputs[n][i];
    }
    output[i] = static_cast<T>(formula(x));
  }
};

template <class Loop, class T, size_t N, class Formula>
void map_fused(const Lists<N>& lists, at::TensorList outs, Formula formula) {
  using Body = FusedMap<T, N, Formula>;
  for (size_t first = 0; first < outs.size(); first += Body::capacity) {
    Body body{formula, std::min(Body::capacity, outs.size() - first)};
    for (size_t t = 0; t < body.count; ++t) {
      for (size_t n = 0; n < N; ++n) {
        const at::Tensor& input = lists[n][first + t];
        body.inputs[n][t] = input.const_data_ptr<T>();
      }
      body.outputs[t] = outs[first + t].mutable_data_ptr<T>();
      body.starts[t + 1] = body.starts[t] + outs[first + t].numel();
    }
    Loop::run(body.starts[body.count], body);
  }
}

template <class Loop, class T, size_t N, class Formula>
void map_strided(
    const Lists<N>& lists,
    size_t t,
    const at::Tensor& out,
    Formula formula) {
  StridedMap<T, N, Formula> body{formula, out.mutable_data_ptr<T>()};
  for (size_t n = 0; n < N; ++n) {
    body.inputs[n] = elements<T>(lists[n][t].expand(out.sizes()));
  }
  Loop::run(out.numel(), body);
}

// Each has the shape that the tensors at its position broadcast to.
template <size_t N>
std::vector<at::Tensor> new_outputs(const Lists<N>& lists) {
  const at::TensorList self = lists[0];
  TORCH_CHECK_VALUE(!self.empty(), "expected at least one tensor in self");
  for (const at::TensorList list : lists) {
    TORCH_CHECK_VALUE(
        list.size() == self.size(),
        "expected lists of one length, but got ",
        self.size(),
        " and ",
        list.size());
  }
  std::vector<at::Tensor> outs;
  outs.reserve(self.size());
  for (size_t t = 0; t < self.size(); ++t) {
    at::DimVector shape;
    for (const at::TensorList list : lists) {
      check_dtype(
          "the tensors at one position", list[t], self[t].scalar_type());
      shape = at::infer_size_dimvector(shape, list[t].sizes());
    }
    outs.push_back(self[t].new_empty(shape));
  }
  return outs;
}

template <size_t N>
bool can_fuse(const Lists<N>& lists, at::TensorList outs) {
  for (const at::TensorList list : lists) {
    for (size_t t = 0; t < outs.size(); ++t) {
      if (list[t].scalar_type() != outs[0].scalar_type() ||
          list[t].sizes() != outs[t].sizes() || !list[t].is_contiguous()) {
        return false;
      }
    }
  }
  return true;
}

// `Formula<Math>` is made from `scalars`, and is called with an array that has
// one element from each list.
template <
    class Loop,
    template <class> class Formula,
    size_t N,
    class... Scalars>
std::vector<at::Tensor> map_lists(
    const Lists<N>& lists,
    const Scalars&... scalars) {
  auto outs = new_outputs(lists);
  const bool fused = can_fuse(lists, outs);
  const size_t rounds = fused ? 1 : outs.size();
  for (size_t t = 0; t < rounds; ++t) {
    const auto dtype = outs[t].scalar_type();
    (check_castable("a scalar argument", scalars.type(), dtype), ...);
    AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(
        at::kHalf, at::kBFloat16, dtype, "foreach", [&] {
          using Math = at::opmath_type<scalar_t>;
          const Formula<Math> formula{scalars.template to<Math>()...};
          if (fused) {
            map_fused<Loop, scalar_t>(lists, outs, formula);
          } else {
            map_strided<Loop, scalar_t>(lists, t, outs[t], formula);
          }
        });
  }
  return outs;
}

} // namespace samples
