// Compares tensors with the current device.
#pragma once
#include <ATen/cuda/CUDAContext.h>

namespace at::cuda {
bool check_device(ArrayRef<Tensor> ts);
} // namespace at::cuda
