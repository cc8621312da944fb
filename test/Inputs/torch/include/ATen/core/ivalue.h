// A boxed value.
#pragma once
#include <ATen/core/Tensor.h>
#include <c10/util/intrusive_ptr.h>

namespace c10 {
struct IValue final {
  IValue();
  IValue(at::TensorBase t);
  IValue(double d);
  bool isTensor() const;
  const at::Tensor& toTensor() const&;
  double toDouble() const;
};
} // namespace c10

namespace torch {
class CustomClassHolder : public c10::intrusive_ptr_target {};
} // namespace torch
