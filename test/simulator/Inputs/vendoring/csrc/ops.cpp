#include <torch/library.h>

#include "samedev/torch.h"

static int64_t current_gpu(const at::Tensor& x, const at::Tensor& y) {
  SAMEDEV_GUARD(x, y);
  return c10::impl::getDeviceGuardImpl(c10::kCUDA)->getDevice().index();
}

TORCH_LIBRARY(vendoring, m) {
  m.def("current_gpu", current_gpu);
}
