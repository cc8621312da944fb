#include <torch/library.h>

#include "check.h"

void launch(const at::Tensor& x, const at::Tensor& bias);

static void add_bias(const at::Tensor& x, const at::Tensor& bias) {
#ifndef UNCHECKED
  CHECK_INPUTS(x, bias);
#endif
  launch(x, bias);
}

TORCH_LIBRARY(demo, m) { m.def("add_bias", add_bias); }
