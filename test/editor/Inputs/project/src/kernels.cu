#include "ops.h"
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <samedev/torch.h>

__global__ void add(float*, float*) {}
#define ADD(a, b) add<<<1, 1, 0, at::cuda::getCurrentCUDAStream()>>>(a.data_ptr<float>(), b.data_ptr<float>())

void launch_far(at::Tensor a, at::Tensor b) {
  const c10::cuda::CUDAGuard guard(a.device());
  ADD(a, b);
}

void launch_forgotten(at::Tensor a, at::Tensor b) {
  const c10::cuda::CUDAGuard guard(a.device());
  ADD(a, b);
}

void by_helper(at::Tensor a, at::Tensor b) {
  require_same(a, b);
  const c10::cuda::CUDAGuard guard(a.device());
  ADD(a, b);
}

void by_other_file(at::Tensor a, at::Tensor b) {
  check_elsewhere(a, b);
  const c10::cuda::CUDAGuard guard(a.device());
  ADD(a, b);
}

void blend(at::Tensor x, at::Tensor y, at::Tensor bias) {
  SAMEDEV_CHECK(x, y);
  const c10::cuda::CUDAGuard guard(x.device());
  ADD(x, bias);
}

TORCH_LIBRARY(demo, m) {
  m.def("by_helper", by_helper);
  m.def("by_other_file", by_other_file);
  m.def("blend", blend);
}
