// Which comparisons prove that two tensors share a device.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: devices_compared: verified work
static void devices_compared(Tensor x, Tensor y) {
  TORCH_CHECK(x.device() == y.device(), "y is on ", y.device());
  run(x, y);
}

// CHECK-DAG: indices_compared: verified work
static void indices_compared(Tensor x, Tensor y, Tensor z) {
  TORCH_CHECK(x.get_device() == y.get_device());
  TORCH_CHECK(z.device().index() == x.get_device());
  run(x, y, z);
}

// CHECK-DAG: compared_through_variables: verified work
static void compared_through_variables(Tensor x, Tensor y, Tensor z) {
  const at::Device device = x.options().device();
  const int index = x.get_device();
  TORCH_CHECK(y.device() == device && index == z.get_device());
  run(x, y, z);
}

// CHECK-DAG: both_equal_a_device_argument: verified work
static void both_equal_a_device_argument(Tensor x, Tensor y, at::Device device) {
  TORCH_CHECK(x.device() == device && y.device() == device);
  run(x, y);
}

// CHECK-DAG: optional_devices_compared: verified work
static void optional_devices_compared(Tensor x, Tensor y) {
  TORCH_CHECK(at::device_of(x) == at::device_of(y));
  run(x, y);
}

// CHECK-DAG: negated_twice: verified work
static void negated_twice(Tensor x, Tensor y, Tensor z) {
  TORCH_CHECK(!(x.device() != y.device() || x.device() != z.device()));
  run(x, y, z);
}

// CHECK-DAG: both_on_some_gpu: violated missing-check
static void both_on_some_gpu(Tensor x, Tensor y) {
  TORCH_CHECK(x.is_cuda() && y.device().is_cuda());
  run(x, y);
}

// CHECK-DAG: device_types_compared: violated missing-check
static void device_types_compared(Tensor x, Tensor y) {
  TORCH_CHECK(x.device().type() == y.device().type());
  run(x, y);
}

// CHECK-DAG: compared_with_itself: violated missing-check
static void compared_with_itself(Tensor x, Tensor y) {
  TORCH_CHECK(y.device() == y.device());
  run(x, y);
}

// CHECK-DAG: inequality_required: violated missing-check
static void inequality_required(Tensor x, Tensor y) {
  TORCH_CHECK(x.device() != y.device());
  run(x, y);
}

// CHECK-DAG: indices_ordered: violated missing-check
static void indices_ordered(Tensor x, Tensor y) {
  TORCH_CHECK(x.get_device() <= y.get_device());
  run(x, y);
}

// CHECK-DAG: one_of_two_conditions: violated missing-check
static void one_of_two_conditions(Tensor x, Tensor y) {
  TORCH_CHECK(x.device() == y.device() || y.dim() == 1);
  run(x, y);
}

// CHECK-DAG: comparison_in_the_message: violated missing-check
static void comparison_in_the_message(Tensor x, Tensor y) {
  TORCH_CHECK(y.is_cuda(), x.device() == y.device());
  run(x, y);
}

PYBIND11_MODULE(checks_comparisons, m) {
  m.def("devices_compared", &devices_compared);
  m.def("indices_compared", &indices_compared);
  m.def("compared_through_variables", &compared_through_variables);
  m.def("both_equal_a_device_argument", &both_equal_a_device_argument);
  m.def("optional_devices_compared", &optional_devices_compared);
  m.def("negated_twice", &negated_twice);
  m.def("both_on_some_gpu", &both_on_some_gpu);
  m.def("device_types_compared", &device_types_compared);
  m.def("compared_with_itself", &compared_with_itself);
  m.def("inequality_required", &inequality_required);
  m.def("indices_ordered", &indices_ordered);
  m.def("one_of_two_conditions", &one_of_two_conditions);
  m.def("comparison_in_the_message", &comparison_in_the_message);
}
