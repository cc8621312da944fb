// A project's macro or function counts for what it does, whatever it is called.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

#define CHECK_DEVICE(a, b) TORCH_CHECK((a).device() == (b).device(), #b " is elsewhere")

// CHECK-DAG: macro_compares: verified work
static void macro_compares(Tensor x, Tensor y) {
  CHECK_DEVICE(x, y);
  run(x, y);
}

#undef CHECK_DEVICE
#define CHECK_DEVICE(a, b) TORCH_CHECK((a).is_cuda() && (b).is_cuda(), #b " is elsewhere")

// CHECK-DAG: same_macro_tests_is_cuda: violated missing-check
static void same_macro_tests_is_cuda(Tensor x, Tensor y) {
  CHECK_DEVICE(x, y);
  run(x, y);
}

namespace look_alike {
static void checkSameGPU(const Tensor& a, const Tensor& b) { TORCH_CHECK(a.dim() == b.dim()); }
} // namespace look_alike

// CHECK-DAG: named_like_a_check: violated missing-check
static void named_like_a_check(Tensor x, Tensor y) {
  look_alike::checkSameGPU(x, y);
  run(x, y);
}

static int64_t rows_of(const Tensor& a, const Tensor& b) {
  require_same(a, b);
  return a.size(0);
}

// CHECK-DAG: named_like_anything_else: verified work
static void named_like_anything_else(Tensor x, Tensor y) {
  if (rows_of(x, y) > 0) run(x, y);
}

#define SAMEDEV_CHECK(...) static_cast<void>(0)

// CHECK-DAG: named_like_the_runtime_macro: violated missing-check
static void named_like_the_runtime_macro(Tensor x, Tensor y) {
  SAMEDEV_CHECK(x, y);
  run(x, y);
}

PYBIND11_MODULE(checks_names, m) {
  m.def("macro_compares", &macro_compares);
  m.def("same_macro_tests_is_cuda", &same_macro_tests_is_cuda);
  m.def("named_like_a_check", &named_like_a_check);
  m.def("named_like_anything_else", &named_like_anything_else);
  m.def("named_like_the_runtime_macro", &named_like_the_runtime_macro);
}
