// A proof belongs to a tensor, not to the variable that held it.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: replaced_by_its_own_copy: verified work
static void replaced_by_its_own_copy(Tensor x, Tensor y) {
  require_same(x, y);
  y = y.contiguous();
  run(x, y);
}

// CHECK-DAG: replaced_after_the_check: violated incomplete-check(spare)
static void replaced_after_the_check(Tensor x, Tensor y, Tensor spare) {
  require_same(x, y);
  if (y.dim() == 0) y = spare;
  run(x, y);
}

// CHECK-DAG: replaced_before_the_check: verified work
static void replaced_before_the_check(Tensor x, Tensor y, Tensor spare) {
  if (y.dim() == 0) y = spare;
  require_same(x, y);
  run(x, y);
}

// CHECK-DAG: unchecked_one_overwritten: verified work
static void unchecked_one_overwritten(Tensor x, Tensor y) {
  y = at::zeros_like(x);
  run(x, y);
}

// CHECK-DAG: copy_keeps_the_old_value: verified work
static void copy_keeps_the_old_value(Tensor x, Tensor y, Tensor spare) {
  require_same(x, y);
  const Tensor before = y;
  y = spare;
  run(x, before);
}

// CHECK-DAG: reference_sees_the_new_value: violated incomplete-check(spare)
static void reference_sees_the_new_value(Tensor x, Tensor y, Tensor spare) {
  require_same(x, y);
  const Tensor& alias = y;
  y = spare;
  run(x, alias);
}

static void assign(Tensor& target, const Tensor& source) { target = source; }

// CHECK-DAG: replaced_in_a_callee: violated incomplete-check(spare)
static void replaced_in_a_callee(Tensor x, Tensor y, Tensor spare) {
  require_same(x, y);
  assign(y, spare);
  run(x, y);
}

// CHECK-DAG: swapped: violated incomplete-check(spare)
static void swapped(Tensor x, Tensor y, Tensor spare) {
  require_same(x, y);
  std::swap(y, spare);
  run(x, y);
}

// CHECK-DAG: moved_from: verified work
static void moved_from(Tensor x, Tensor y) {
  require_same(x, y);
  const Tensor owner = std::move(y);
  run(x, owner);
}

// CHECK-DAG: replaced_for_the_next_iteration: violated incomplete-check(spare)
static void replaced_for_the_next_iteration(Tensor x, Tensor y, Tensor spare, int64_t steps) {
  require_same(x, y);
  for (int64_t step = 0; step < steps; ++step) {
    run(x, y);
    y = spare;
  }
}

// CHECK-DAG: appended_after_the_check: violated incomplete-check(spare)
static void appended_after_the_check(Tensor x, Tensor y, std::vector<Tensor> list, Tensor spare) {
  require_same(x, y);
  for (const Tensor& t : list) require_same(x, t);
  list.push_back(spare);
  run_each(x, list);
}

PYBIND11_MODULE(derived_reassignment, m) {
  m.def("replaced_by_its_own_copy", &replaced_by_its_own_copy);
  m.def("replaced_after_the_check", &replaced_after_the_check);
  m.def("replaced_before_the_check", &replaced_before_the_check);
  m.def("unchecked_one_overwritten", &unchecked_one_overwritten);
  m.def("copy_keeps_the_old_value", &copy_keeps_the_old_value);
  m.def("reference_sees_the_new_value", &reference_sees_the_new_value);
  m.def("replaced_in_a_callee", &replaced_in_a_callee);
  m.def("swapped", &swapped);
  m.def("moved_from", &moved_from);
  m.def("replaced_for_the_next_iteration", &replaced_for_the_next_iteration);
  m.def("appended_after_the_check", &appended_after_the_check);
}
