// A tensor's pointer and shape as one kernel argument.
#pragma once
#include <ATen/core/TensorBase.h>

namespace at::cuda::detail {
template <class T, class IndexType>
struct TensorInfo {
  T* data;
  IndexType sizes[25];
  IndexType strides[25];
  int dims;
  int collapseDims(int excludeDim = -1);
};

template <class scalar, class IndexType>
TensorInfo<scalar, IndexType> getTensorInfo(const TensorBase& t);
} // namespace at::cuda::detail
