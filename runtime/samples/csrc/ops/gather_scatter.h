// gather and scatter_, which take an index tensor. scatter_ works in place.

#pragma once

#include <ATen/Dispatch.h>
#include <ATen/core/DimVector.h>
#include <c10/core/WrapDimMinimal.h>

#ifdef __CUDACC__
#include <ATen/cuda/Atomic.cuh>
#endif

#include <string_view>

#include "arguments.h"
#include "elements.h"

namespace samples {

// The elements of a tensor that `index` selects along one dimension.
template <class T>
struct Selected {
  Elements<T> starts;
  Elements<const int64_t> index;
  int64_t stride;

  C10_HOST_DEVICE T& operator[](int64_t i) const {
    return (&starts[i])[index[i] * stride];
  }
};

template <class T>
Selected<T> selected(
    T* data,
    at::IntArrayRef strides,
    int64_t dim,
    const at::Tensor& index) {
  at::DimVector other_strides(strides);
  other_strides[dim] = 0;
  return {
      {data, {index.sizes(), other_strides}},
      elements<int64_t>(index),
      strides[dim]};
}

template <class T>
struct Gather {
  T* out;
  Selected<const T> from;

  C10_HOST_DEVICE void operator()(int64_t i) const {
    out[i] = from[i];
  }
};

// An index may repeat, so a GPU's threads may meet at one element.
template <class T>
struct Scatter {
  Selected<T> to;
  Elements<const T> src;
  bool multiply;

  C10_HOST_DEVICE void operator()(int64_t i) const {
#ifdef __CUDA_ARCH__
    if (multiply) {
      gpuAtomicMul(&to[i], src[i]);
    } else {
      gpuAtomicAdd(&to[i], src[i]);
    }
#else
    T& element = to[i];
    element = multiply ? element * src[i] : element + src[i];
#endif
  }
};

inline at::Tensor at_least_1d(const at::Tensor& tensor) {
  return tensor.dim() == 0 ? tensor.unsqueeze(0) : tensor;
}

// `index` may be longer than the tensor along `free_dim` only.
inline void check_index_fits(
    const at::Tensor& index,
    const char* name,
    const at::Tensor& tensor,
    int64_t free_dim = -1) {
  bool fits = index.dim() == tensor.dim();
  for (int64_t d = 0; fits && d < index.dim(); ++d) {
    fits = d == free_dim || index.size(d) <= tensor.size(d);
  }
  TORCH_CHECK(
      fits,
      "index of shape ",
      index.sizes(),
      " does not fit ",
      name,
      " of shape ",
      tensor.sizes());
}

inline at::Tensor
checked_index(const at::Tensor& self, int64_t dim, const at::Tensor& index) {
  check_index_dtype("index", index);
  auto checked = at_least_1d(index).to(at::kLong);
  check_index_fits(checked, "self", self, dim);
  check_bounds("index", checked, self.size(dim));
  return checked;
}

template <class Loop>
at::Tensor
gather(const at::Tensor& self, int64_t dim, const at::Tensor& index) {
  dim = c10::maybe_wrap_dim(dim, self.dim());
  auto out = self.new_empty(index.sizes());
  if (index.numel() == 0) {
    return out;
  }
  const auto from = at_least_1d(self);
  const auto places = checked_index(from, dim, index);

  AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(
      at::kBool, at::kHalf, at::kBFloat16, self.scalar_type(), "gather", [&] {
        const auto* data = from.const_data_ptr<scalar_t>();
        Loop::run(
            out.numel(),
            Gather<scalar_t>{
                out.mutable_data_ptr<scalar_t>(),
                selected(data, from.strides(), dim, places)});
      });
  return out;
}

template <class Loop>
void scatter(
    const at::Tensor& self,
    int64_t dim,
    const at::Tensor& index,
    const at::Tensor& src,
    std::string_view reduce) {
  TORCH_CHECK_VALUE(
      reduce == "add" || reduce == "multiply",
      "expected reduce to be 'add' or 'multiply', but got '",
      reduce,
      "'");
  dim = c10::maybe_wrap_dim(dim, self.dim());
  check_dtype("src", src, self.scalar_type());
  at::assert_no_internal_overlap(self);
  if (index.numel() == 0) {
    return;
  }
  const auto to = at_least_1d(self);
  const auto places = checked_index(to, dim, apart_from(self, "index", index));
  const auto values = at_least_1d(apart_from(self, "src", src));
  check_index_fits(places, "src", values);

  AT_DISPATCH_ALL_TYPES_AND2(
      at::kHalf, at::kBFloat16, self.scalar_type(), "scatter_", [&] {
        auto* data = to.mutable_data_ptr<scalar_t>();
        Loop::run(
            places.numel(),
            Scatter<scalar_t>{
                selected(data, to.strides(), dim, places),
                {values.const_data_ptr<scalar_t>(),
                 {places.sizes(), values.strides()}},
                reduce == "multiply"});
      });
}

} // namespace samples
