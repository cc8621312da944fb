// The stable ABI's operators.
#pragma once
#include <torch/csrc/stable/tensor.h>

namespace torch::stable {
Tensor empty_like(const Tensor& self);
Tensor clone(const Tensor& self);
} // namespace torch::stable
