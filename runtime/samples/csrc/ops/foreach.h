// The foreach ops, which take lists of tensors.

#pragma once

#include <vector>

#include "list_map.h"

namespace samples {

template <class Math>
struct Add {
  Math alpha;

  C10_HOST_DEVICE Math operator()(const Math* x) const {
    return x[0] + alpha * x[1];
  }
};

template <class Math>
struct AddNumber {
  Math alpha;
  Math other;

  C10_HOST_DEVICE Math operator()(const Math* x) const {
    return x[0] + alpha * other;
  }
};

template <class Math>
struct AddProduct {
  Math value;

  C10_HOST_DEVICE Math operator()(const Math* x) const {
    return x[0] + value * x[1] * x[2];
  }
};

template <class Loop>
std::vector<at::Tensor> foreach_add(
    at::TensorList self,
    at::TensorList other,
    const at::Scalar& alpha) {
  return map_lists<Loop, Add>(Lists<2>{self, other}, alpha);
}

template <class Loop>
std::vector<at::Tensor> foreach_add_tensor(
    at::TensorList self,
    const at::Tensor& other,
    const at::Scalar& alpha) {
  TORCH_CHECK(
      other.dim() == 0,
      "expected other to have no dimensions, but got shape ",
      other.sizes());
  if (other.is_cpu()) {
    return map_lists<Loop, AddNumber>(Lists<1>{self}, alpha, other.item());
  }
  // Reading a GPU's scalar here would wait for the stream, so it is broadcast.
  std::vector<at::Tensor> others;
  others.reserve(self.size());
  for (const at::Tensor& tensor : self) {
    check_castable(
        "a scalar argument", other.scalar_type(), tensor.scalar_type());
    others.push_back(other.to(tensor.scalar_type()));
  }
  return foreach_add<Loop>(self, others, alpha);
}

template <class Loop>
std::vector<at::Tensor> foreach_addcmul(
    at::TensorList self,
    at::TensorList tensor1,
    at::TensorList tensor2,
    const at::Scalar& value) {
  return map_lists<Loop, AddProduct>(Lists<3>{self, tensor1, tensor2}, value);
}

} // namespace samples
