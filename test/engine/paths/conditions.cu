// A check and a use under the same condition belong together.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: same_parameter: verified work
static void same_parameter(Tensor x, Tensor y, bool use_y) {
  if (use_y) require_same(x, y);
  run(x);
  if (use_y) run(x, y);
}

// CHECK-DAG: opposite_parameter: violated missing-check
static void opposite_parameter(Tensor x, Tensor y, bool use_y) {
  if (!use_y) require_same(x, y);
  if (use_y) run(x, y);
}

// CHECK-DAG: another_parameter: violated missing-check
static void another_parameter(Tensor x, Tensor y, bool check_y, bool use_y) {
  if (check_y) require_same(x, y);
  if (use_y) run(x, y);
}

// CHECK-DAG: flag_changed_in_between: violated missing-check
static void flag_changed_in_between(Tensor x, Tensor y, bool use_y) {
  if (use_y) require_same(x, y);
  if (x.dim() == 3) use_y = true;
  if (use_y) run(x, y);
}

// CHECK-DAG: same_query_twice: verified work
static void same_query_twice(Tensor x, Tensor y) {
  if (y.dim() == 2) require_same(x, y);
  if (y.dim() == 2) run(x, y);
}

// CHECK-DAG: same_query_of_another_tensor: violated missing-check
static void same_query_of_another_tensor(Tensor x, Tensor y) {
  if (x.dim() == 2) require_same(x, y);
  if (y.dim() == 2) run(x, y);
}

// CHECK-DAG: narrower_condition_at_the_use: verified work
static void narrower_condition_at_the_use(Tensor x, Tensor y, int64_t mode) {
  if (mode > 0) require_same(x, y);
  if (mode == 2) run(x, y);
}

// CHECK-DAG: wider_condition_at_the_use: violated missing-check
static void wider_condition_at_the_use(Tensor x, Tensor y, int64_t mode) {
  if (mode > 0) require_same(x, y);
  if (mode >= 0) run(x, y);
}

// CHECK-DAG: pointer_set_under_the_check: verified work
static void pointer_set_under_the_check(Tensor x, Tensor y, bool use_y) {
  const void* extra = nullptr;
  if (use_y) {
    require_same(x, y);
    extra = y.data_ptr();
  }
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), extra);
}

// CHECK-DAG: same_string: verified work
static void same_string(Tensor x, Tensor y, const std::string& mode) {
  if (mode == "weighted") require_same(x, y);
  if (mode == "weighted") run(x, y);
}

// CHECK-DAG: another_string: violated missing-check
static void another_string(Tensor x, Tensor y, const std::string& mode) {
  if (mode == "weighted") require_same(x, y);
  if (mode == "masked") run(x, y);
}

PYBIND11_MODULE(paths_conditions, m) {
  m.def("same_parameter", &same_parameter);
  m.def("opposite_parameter", &opposite_parameter);
  m.def("another_parameter", &another_parameter);
  m.def("flag_changed_in_between", &flag_changed_in_between);
  m.def("same_query_twice", &same_query_twice);
  m.def("same_query_of_another_tensor", &same_query_of_another_tensor);
  m.def("narrower_condition_at_the_use", &narrower_condition_at_the_use);
  m.def("wider_condition_at_the_use", &wider_condition_at_the_use);
  m.def("pointer_set_under_the_check", &pointer_set_under_the_check);
  m.def("same_string", &same_string);
  m.def("another_string", &another_string);
}
