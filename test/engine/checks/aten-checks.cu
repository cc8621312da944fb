// ATen's own checks, which count for the tensors that they are given.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <ATen/cuda/CUDAUtils.h>
#include "../Inputs/launch.h"

// CHECK-DAG: same_gpu: verified work
static void same_gpu(Tensor x, Tensor y) {
  at::checkSameGPU("same_gpu", {x, "x", 1}, {y, "y", 2});
  run(x, y);
}

// CHECK-DAG: all_same_gpu: verified work
static void all_same_gpu(Tensor x, Tensor y, Tensor z) {
  const at::TensorArg x_arg{x, "x", 1}, y_arg{y, "y", 2}, z_arg{z, "z", 3};
  const at::CheckedFrom from = "all_same_gpu";
  at::checkAllSameGPU(from, {x_arg, y_arg, z_arg});
  run(*x_arg, *y_arg, z);
}

// CHECK-DAG: argument_made_but_not_listed: violated incomplete-check(z)
static void argument_made_but_not_listed(Tensor x, Tensor y, Tensor z) {
  const at::TensorArg x_arg{x, "x", 1}, y_arg{y, "y", 2}, z_arg{z, "z", 3};
  at::checkAllSameGPU("not_listed", {x_arg, y_arg});
  at::checkAllSameType("not_listed", {x_arg, y_arg, z_arg});
  run(x, y, z);
}

// CHECK-DAG: label_names_another_tensor: violated incomplete-check(z)
static void label_names_another_tensor(Tensor x, Tensor y, Tensor z) {
  at::checkAllSameGPU("mislabelled", {{x, "x", 1}, {y, "y", 2}, {y, "z", 3}});
  run(x, y, z);
}

// CHECK-DAG: device_type_only: violated missing-check
static void device_type_only(Tensor x, Tensor y) {
  at::checkDeviceType("device_type_only", {x, y}, at::kCUDA);
  run(x, y);
}

// Tensors that are on the current device need no guard.
// CHECK-DAG: on_the_current_device: verified work
static void on_the_current_device(Tensor x, Tensor y) {
  TORCH_CHECK(at::cuda::check_device({x, y}));
  launch(x.data_ptr(), y.data_ptr());
}

// CHECK-DAG: current_device_forgets_one: violated incomplete-check(z)
static void current_device_forgets_one(Tensor x, Tensor y, Tensor z) {
  TORCH_CHECK(at::cuda::check_device({x, y}));
  launch(x.data_ptr(), y.data_ptr(), z.data_ptr());
}

// CHECK-DAG: current_device_result_dropped: violated missing-check
static void current_device_result_dropped(Tensor x, Tensor y) {
  at::cuda::check_device({x, y});
  run(x, y);
}

PYBIND11_MODULE(checks_aten_checks, m) {
  m.def("same_gpu", &same_gpu);
  m.def("all_same_gpu", &all_same_gpu);
  m.def("argument_made_but_not_listed", &argument_made_but_not_listed);
  m.def("label_names_another_tensor", &label_names_another_tensor);
  m.def("device_type_only", &device_type_only);
  m.def("on_the_current_device", &on_the_current_device);
  m.def("current_device_forgets_one", &current_device_forgets_one);
  m.def("current_device_result_dropped", &current_device_result_dropped);
}
