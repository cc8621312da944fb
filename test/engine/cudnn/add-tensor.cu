// A cuDNN call is device work, except in alpha and beta.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <cudnn.h>
#include "../Inputs/launch.h"

static void add_tensor(int64_t handle, const Tensor& to, const Tensor& from, const Tensor& scale) {
  const CUDAGuard guard(to.device());
  cudnnTensorDescriptor_t shape;
  cudnnCreateTensorDescriptor(&shape);
  cudnnAddTensor(reinterpret_cast<cudnnHandle_t>(handle), scale.data_ptr(), shape, from.data_ptr(),
                 scale.data_ptr(), shape, to.data_ptr());
}

// CHECK-DAG: cudnn_checked: verified work
static void cudnn_checked(int64_t handle, Tensor to, Tensor from, Tensor scale) {
  require_same(to, from);
  add_tensor(handle, to, from, scale);
}

// CHECK-DAG: cudnn_unchecked: violated missing-check
static void cudnn_unchecked(int64_t handle, Tensor to, Tensor from, Tensor scale) { add_tensor(handle, to, from, scale); }

PYBIND11_MODULE(cudnn_add_tensor, m) {
  m.def("cudnn_checked", &cudnn_checked);
  m.def("cudnn_unchecked", &cudnn_unchecked);
}
