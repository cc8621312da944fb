// The runtime's macros, without --strict.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <samedev/torch.h>
#include "../Inputs/launch.h"

// CHECK-DAG: all_named: verified work
static void all_named(Tensor x, std::optional<Tensor> bias, std::vector<std::vector<Tensor>> lists) {
  SAMEDEV_CHECK(lists, x, bias);
  run(x, bias.value_or(x), lists[1][2]);
}

// CHECK-DAG: pointer_is_followed: verified work
static void pointer_is_followed(const Tensor* x, Tensor y) {
  SAMEDEV_CHECK(x, y);
  run(y, *x);
}

// CHECK-DAG: pointer_may_be_null: violated incomplete-check(z)
static void pointer_may_be_null(const Tensor* x, Tensor y, Tensor z) {
  SAMEDEV_CHECK(x, y);
  if (x) run(y, *x);
  else run(y, z);
}

// CHECK-DAG: list_left_out: violated incomplete-check(list)
static void list_left_out(Tensor x, Tensor y, at::TensorList list) {
  SAMEDEV_CHECK(x, y);
  run_each(x, list);
}

// CHECK-DAG: only_one_named: violated incomplete-check(y)
static void only_one_named(Tensor x, Tensor y) {
  SAMEDEV_CHECK(x);
  run(x, y);
}

// CHECK-DAG: left_out_and_used_by_aten: violated incomplete-check(c)
static Tensor left_out_and_used_by_aten(Tensor a, Tensor b, Tensor c) {
  SAMEDEV_CHECK(a, b);
  return at::matmul(a, b).mul(c);
}

// CHECK-DAG: left_out_but_never_used: verified
static Tensor left_out_but_never_used(Tensor a, Tensor b, Tensor unused) {
  SAMEDEV_CHECK(a, b);
  return at::matmul(a, b);
}

// CHECK-DAG: declared_host: verified work
static void declared_host(Tensor x, Tensor y, Tensor offsets) {
  SAMEDEV_CHECK(x, y);
  SAMEDEV_HOST(offsets);
  run(x[offsets.data_ptr<int64_t>()[0]], y);
}

// CHECK-DAG: declared_anywhere: verified work
static void declared_anywhere(Tensor x, Tensor y, Tensor peer) {
  SAMEDEV_CHECK(x, y);
  SAMEDEV_ANY_DEVICE(peer);
  run(x, y, peer);
}

// CHECK-DAG: check_is_no_guard: violated missing-guard
static void check_is_no_guard(Tensor x, Tensor y) {
  SAMEDEV_CHECK(x, y);
  launch(x.data_ptr(), y.data_ptr());
}

PYBIND11_MODULE(checks_runtime_macros, m) {
  m.def("all_named", &all_named);
  m.def("pointer_is_followed", &pointer_is_followed);
  m.def("pointer_may_be_null", &pointer_may_be_null);
  m.def("list_left_out", &list_left_out);
  m.def("only_one_named", &only_one_named);
  m.def("left_out_and_used_by_aten", &left_out_and_used_by_aten);
  m.def("left_out_but_never_used", &left_out_but_never_used);
  m.def("declared_host", &declared_host);
  m.def("declared_anywhere", &declared_anywhere);
  m.def("check_is_no_guard", &check_is_no_guard);
}
