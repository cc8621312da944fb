// ATen's own argument checks.
#pragma once
#include <ATen/core/Tensor.h>

namespace at {
struct TensorArg {
  const Tensor& tensor;
  const char* name;
  int pos;
  TensorArg(const Tensor& tensor, const char* name, int pos);
  const Tensor* operator->() const;
  const Tensor& operator*() const;
};

using CheckedFrom = const char*;
void checkSameGPU(CheckedFrom c, const TensorArg& t1, const TensorArg& t2);
void checkAllSameGPU(CheckedFrom c, ArrayRef<TensorArg> tensors);
void checkAllSameType(CheckedFrom c, ArrayRef<TensorArg> tensors);
void checkDeviceType(CheckedFrom c, ArrayRef<Tensor> tensors, DeviceType device_type);
} // namespace at
