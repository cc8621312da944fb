// A check whose exception is caught does not stop the launch.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <stdexcept>
#include "../Inputs/launch.h"

// CHECK-DAG: check_swallowed: violated missing-check
static void check_swallowed(Tensor x, Tensor y) {
  try {
    TORCH_CHECK(x.device() == y.device());
  } catch (const c10::Error&) {
  }
  run(x, y);
}

// CHECK-DAG: callee_check_swallowed: violated missing-check
static void callee_check_swallowed(Tensor x, Tensor y) {
  try {
    require_same(x, y);
  } catch (...) {
  }
  run(x, y);
}

// CHECK-DAG: aten_check_swallowed: violated missing-check
static void aten_check_swallowed(Tensor x, Tensor y) {
  try {
    at::checkSameGPU("swallowed", {x, "x", 1}, {y, "y", 2});
  } catch (const std::exception&) {
  }
  run(x, y);
}

// CHECK-DAG: launch_in_the_handler: violated missing-check
static void launch_in_the_handler(Tensor x, Tensor y) {
  try {
    require_same(x, y);
  } catch (...) {
    run(x, y);
  }
}

// CHECK-DAG: launch_inside_the_try: verified work
static void launch_inside_the_try(Tensor x, Tensor y) {
  try {
    require_same(x, y);
    run(x, y);
  } catch (...) {
  }
}

// CHECK-DAG: handler_rethrows: verified work
static void handler_rethrows(Tensor x, Tensor y) {
  try {
    require_same(x, y);
  } catch (const c10::Error& error) {
    throw std::invalid_argument(error.what());
  }
  run(x, y);
}

// CHECK-DAG: handler_repairs: verified work
static void handler_repairs(Tensor x, Tensor y) {
  try {
    require_same(x, y);
  } catch (...) {
    y = y.to(x.device());
  }
  run(x, y);
}

// CHECK-DAG: check_before_the_try: verified work
static void check_before_the_try(Tensor x, Tensor y) {
  require_same(x, y);
  try {
    x.add_(y);
  } catch (...) {
  }
  run(x, y);
}

// CHECK-DAG: earlier_throw_skips_the_check: violated missing-check
static void earlier_throw_skips_the_check(Tensor x, Tensor y) {
  try {
    x.zero_();
    if (x.device() != y.device()) return;
  } catch (...) {
  }
  run(x, y);
}

PYBIND11_MODULE(paths_exceptions, m) {
  m.def("check_swallowed", &check_swallowed);
  m.def("callee_check_swallowed", &callee_check_swallowed);
  m.def("aten_check_swallowed", &aten_check_swallowed);
  m.def("launch_in_the_handler", &launch_in_the_handler);
  m.def("launch_inside_the_try", &launch_inside_the_try);
  m.def("handler_rethrows", &handler_rethrows);
  m.def("handler_repairs", &handler_repairs);
  m.def("check_before_the_try", &check_before_the_try);
  m.def("earlier_throw_skips_the_check", &earlier_throw_skips_the_check);
}
