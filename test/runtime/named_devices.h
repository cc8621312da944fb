// Real tensors that name devices which need not exist.

#pragma once

#include <ATen/core/Tensor.h>

#include <string>
#include <utility>

namespace samedev::test {

inline at::Tensor tensor_on(
    const std::string& name,
    c10::IntArrayRef sizes = {2}) {
  const c10::Device device(name);
  c10::Storage storage(
      c10::Storage::use_byte_size_t(), 0, c10::DataPtr(nullptr, device));
  at::Tensor tensor = at::detail::make_tensor<c10::TensorImpl>(
      std::move(storage),
      c10::DispatchKeySet(c10::TensorOptions(device).computeDispatchKey()),
      caffe2::TypeMeta::Make<float>());
  tensor.unsafeGetTensorImpl()->set_sizes_contiguous(sizes);
  return tensor;
}

// The message of the c10::Error that `op` throws, or "passed".
template <class Op>
std::string outcome(const Op& op) {
  try {
    op();
  } catch (const c10::Error& error) {
    return error.msg();
  }
  return "passed";
}

} // namespace samedev::test
