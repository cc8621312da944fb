#pragma once
#include <torch/extension.h>

inline void require_same(const at::Tensor &a, const at::Tensor &b) {
  TORCH_CHECK(a.device() == b.device());
}

void launch_far(at::Tensor a, at::Tensor b);
void launch_forgotten(at::Tensor a, at::Tensor b);
void check_elsewhere(at::Tensor a, at::Tensor b);
