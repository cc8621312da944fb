// The kernel, launches and check that engine tests share, so that each op shows only its topic.
#pragma once

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

using at::Tensor;
using c10::cuda::CUDAGuard;

__global__ void kernel(const void* a, const void* b, const void* c);

inline cudaStream_t current_stream() { return at::cuda::getCurrentCUDAStream(); }

// Launches on whichever device is current.
inline void launch(const void* a, const void* b = nullptr, const void* c = nullptr) {
  kernel<<<1, 1, 0, current_stream()>>>(a, b, c);
}

// The same, on a stream that is asked for by the tensor's device. That leaves the current device alone.
inline void launch_beside(const Tensor& a) {
  kernel<<<1, 1, 0, at::cuda::getCurrentCUDAStream(a.get_device())>>>(a.data_ptr(), nullptr, nullptr);
}

// Each `run` launches under a guard on its first tensor, and checks nothing.
inline void run(const Tensor& a) {
  const CUDAGuard guard(a.device());
  launch(a.data_ptr());
}

inline void run(const Tensor& a, const Tensor& b) {
  const CUDAGuard guard(a.device());
  launch(a.data_ptr(), b.data_ptr());
}

inline void run(const Tensor& a, const Tensor& b, const Tensor& c) {
  const CUDAGuard guard(a.device());
  launch(a.data_ptr(), b.data_ptr(), c.data_ptr());
}

inline void run_each(const Tensor& a, at::TensorList list) {
  for (const Tensor& element : list) run(a, element);
}

inline void require_same(const Tensor& a, const Tensor& b) { TORCH_CHECK(a.device() == b.device()); }
