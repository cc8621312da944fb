// to() takes the device of its argument, if that names one.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: to_device: verified work
static void to_device(Tensor x, Tensor y) { run(x, y.to(x.device())); }

// CHECK-DAG: to_device_and_dtype: verified work
static void to_device_and_dtype(Tensor x, Tensor y) { run(x, y.to(x.device(), at::kFloat)); }

// CHECK-DAG: to_options: verified work
static void to_options(Tensor x, Tensor y) { run(x, y.to(x.options().dtype(at::kLong))); }

// CHECK-DAG: to_tensor: verified work
static void to_tensor(Tensor x, Tensor y) { run(x, y.to(x)); }

// CHECK-DAG: typed_as: verified work
static void typed_as(Tensor x, Tensor y) { run(x, y.type_as(x)); }

// CHECK-DAG: to_dtype: violated missing-check
static void to_dtype(Tensor x, Tensor y) { run(x, y.to(x.scalar_type())); }

// CHECK-DAG: to_options_without_device: violated missing-check
static void to_options_without_device(Tensor x, Tensor y) { run(x, y.to(at::dtype(at::kFloat))); }

// CHECK-DAG: to_result_dropped: violated missing-check
static void to_result_dropped(Tensor x, Tensor y) {
  y.to(x.device());
  run(x, y);
}

// CHECK-DAG: to_a_third_device: violated incomplete-check(target)
static void to_a_third_device(Tensor x, Tensor y, Tensor target) {
  require_same(x, y);
  run(x, y.to(target.device()));
}

// CHECK-DAG: moved_only_if_needed: verified work
static void moved_only_if_needed(Tensor x, Tensor y) {
  if (y.device() != x.device()) y = y.to(x.device());
  run(x, y);
}

// CHECK-DAG: moved_only_from_the_cpu: violated missing-check
static void moved_only_from_the_cpu(Tensor x, Tensor y) {
  if (!y.is_cuda()) y = y.to(x.device());
  run(x, y);
}

// CHECK-DAG: copied_into_a_buffer: verified work
static void copied_into_a_buffer(Tensor x, Tensor y) { run(x, at::empty_like(x).copy_(y)); }

// CHECK-DAG: copied_out_of: violated missing-check
static void copied_out_of(Tensor x, Tensor y) { run(x, y.copy_(x)); }

PYBIND11_MODULE(derived_transfers, m) {
  m.def("to_device", &to_device);
  m.def("to_device_and_dtype", &to_device_and_dtype);
  m.def("to_options", &to_options);
  m.def("to_tensor", &to_tensor);
  m.def("typed_as", &typed_as);
  m.def("to_dtype", &to_dtype);
  m.def("to_options_without_device", &to_options_without_device);
  m.def("to_result_dropped", &to_result_dropped);
  m.def("to_a_third_device", &to_a_third_device);
  m.def("moved_only_if_needed", &moved_only_if_needed);
  m.def("moved_only_from_the_cpu", &moved_only_from_the_cpu);
  m.def("copied_into_a_buffer", &copied_into_a_buffer);
  m.def("copied_out_of", &copied_out_of);
}
