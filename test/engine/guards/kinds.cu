// Each of PyTorch's guards, on the launch's device and on another.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: no_guard: violated missing-guard
static void no_guard(Tensor x) { launch(x.data_ptr()); }

// CHECK-DAG: cuda_guard_by_device: verified work
static void cuda_guard_by_device(Tensor x) {
  const at::cuda::CUDAGuard guard(x.device());
  launch(x.data_ptr());
}

// CHECK-DAG: cuda_guard_by_index: verified work
static void cuda_guard_by_index(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  const CUDAGuard guard{static_cast<c10::DeviceIndex>(x.get_device())};
  launch(x.data_ptr());
}

// CHECK-DAG: cuda_guard_on_another_tensor: violated missing-guard
static void cuda_guard_on_another_tensor(Tensor x, Tensor y) {
  const CUDAGuard guard(y.device());
  launch(x.data_ptr());
}

// CHECK-DAG: cuda_guard_on_an_equal_tensor: verified work
static void cuda_guard_on_an_equal_tensor(Tensor x, Tensor y) {
  const CUDAGuard guard(y.device());
  require_same(x, y);
  launch(x.data_ptr());
}

// CHECK-DAG: cuda_guard_on_a_fixed_index: violated missing-guard
static void cuda_guard_on_a_fixed_index(Tensor x) {
  const CUDAGuard guard(0);
  launch(x.data_ptr());
}

// CHECK-DAG: cuda_guard_without_an_index: violated missing-guard
static void cuda_guard_without_an_index(Tensor x) {
  const CUDAGuard guard{at::Device(x.device().type())};
  launch(x.data_ptr());
}

// CHECK-DAG: generic_guards: verified work
static void generic_guards(Tensor x, Tensor y) {
  TORCH_CHECK(x.is_cuda() && y.is_cuda());
  const at::DeviceGuard on_x(x.device());
  launch(x.data_ptr());
  const at::OptionalDeviceGuard on_y(at::device_of(y));
  launch(y.data_ptr());
}

// CHECK-DAG: generic_guard_on_another_tensor: violated missing-guard
static void generic_guard_on_another_tensor(Tensor x, Tensor y) {
  const at::DeviceGuard guard(y.device());
  launch(x.data_ptr());
}

// CHECK-DAG: optional_guard: verified work
static void optional_guard(Tensor x) {
  const at::cuda::OptionalCUDAGuard guard(at::device_of(x));
  launch(x.data_ptr());
}

// CHECK-DAG: optional_guard_on_an_absent_tensor: violated missing-guard
static void optional_guard_on_an_absent_tensor(Tensor x, std::optional<Tensor> bias) {
  if (bias) require_same(x, *bias);
  const at::cuda::OptionalCUDAGuard guard(at::device_of(bias));
  launch(x.data_ptr());
}

// CHECK-DAG: stream_guards: verified work
static void stream_guards(Tensor x, Tensor y) {
  TORCH_CHECK(x.is_cuda() && y.is_cuda());
  const at::cuda::CUDAStreamGuard on_x(at::cuda::getCurrentCUDAStream(x.get_device()));
  launch(x.data_ptr());
  const at::cuda::OptionalCUDAStreamGuard on_y(at::cuda::getStreamFromPool(false, y.get_device()).unwrap());
  launch(y.data_ptr());
}

// CHECK-DAG: stream_guard_on_the_current_device: violated missing-guard
static void stream_guard_on_the_current_device(Tensor x) {
  const at::cuda::CUDAStreamGuard guard(at::cuda::getStreamFromPool());
  launch(x.data_ptr());
}

// CHECK-DAG: stream_alone_is_no_guard: violated missing-guard
static void stream_alone_is_no_guard(Tensor x) {
  kernel<<<1, 1, 0, at::cuda::getCurrentCUDAStream(x.get_device())>>>(x.data_ptr(), nullptr, nullptr);
}

// CHECK-DAG: derived_tensor_needs_a_guard: violated missing-guard
static void derived_tensor_needs_a_guard(Tensor x) { launch(at::empty_like(x).data_ptr()); }

PYBIND11_MODULE(guards_kinds, m) {
  m.def("no_guard", &no_guard);
  m.def("cuda_guard_by_device", &cuda_guard_by_device);
  m.def("cuda_guard_by_index", &cuda_guard_by_index);
  m.def("cuda_guard_on_another_tensor", &cuda_guard_on_another_tensor);
  m.def("cuda_guard_on_an_equal_tensor", &cuda_guard_on_an_equal_tensor);
  m.def("cuda_guard_on_a_fixed_index", &cuda_guard_on_a_fixed_index);
  m.def("cuda_guard_without_an_index", &cuda_guard_without_an_index);
  m.def("generic_guards", &generic_guards);
  m.def("generic_guard_on_another_tensor", &generic_guard_on_another_tensor);
  m.def("optional_guard", &optional_guard);
  m.def("optional_guard_on_an_absent_tensor", &optional_guard_on_an_absent_tensor);
  m.def("stream_guards", &stream_guards);
  m.def("stream_guard_on_the_current_device", &stream_guard_on_the_current_device);
  m.def("stream_alone_is_no_guard", &stream_alone_is_no_guard);
  m.def("derived_tensor_needs_a_guard", &derived_tensor_needs_a_guard);
}
