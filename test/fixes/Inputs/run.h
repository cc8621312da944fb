// The kernel and launches that the tests of fixes share.
#pragma once
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

using at::Tensor;
using c10::cuda::CUDAGuard;

__global__ void kernel(const void* a, const void* b = nullptr, const void* c = nullptr);

// Launches on whichever device is current.
inline void launch(const void* a, const void* b = nullptr, const void* c = nullptr) {
  kernel<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(a, b, c);
}

inline void run(const Tensor& x, const void* b = nullptr, const void* c = nullptr) {
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), b, c);
}

#define OP(name) m.def(#name, &name)
