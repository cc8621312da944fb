// Whether an op has a group decides the rule, and the largest group decides who is named.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: equality_is_transitive: verified work
static void equality_is_transitive(Tensor a, Tensor b, Tensor c, Tensor link) {
  require_same(a, link);
  require_same(b, c);
  require_same(link, c);
  run(a, b, c);
}

// CHECK-DAG: separate_launches_need_no_check: verified work
static void separate_launches_need_no_check(Tensor a, Tensor b) {
  run(a);
  run(b);
}

// CHECK-DAG: each_launch_has_its_group: verified work
static void each_launch_has_its_group(Tensor a, Tensor b, Tensor c, Tensor d) {
  require_same(a, b);
  require_same(c, d);
  run(a, b);
  run(c, d);
}

// CHECK-DAG: group_member_need_not_reach_the_launch: violated incomplete-check(b)
static void group_member_need_not_reach_the_launch(Tensor a, Tensor b, Tensor shape) {
  require_same(a, shape);
  run(a, b);
}

// CHECK-DAG: largest_group_wins: violated incomplete-check(guarded)
static void largest_group_wins(Tensor guarded, Tensor a, Tensor b) {
  require_same(a, b);
  run(guarded, a, b);
}

// CHECK-DAG: tie_goes_to_the_guarded_group: violated incomplete-check(a)
static void tie_goes_to_the_guarded_group(Tensor a, Tensor b, Tensor c, Tensor d) {
  require_same(a, b);
  require_same(c, d);
  run(c, d, a);
}

// CHECK-DAG: only_what_reaches_the_launch_is_named: violated incomplete-check(c)
static void only_what_reaches_the_launch_is_named(Tensor a, Tensor b, Tensor c, Tensor unused) {
  require_same(a, b);
  run(a, b, c);
}

// CHECK-DAG: a_list_is_a_group: violated incomplete-check(scale)
static void a_list_is_a_group(at::TensorList list, Tensor scale) {
  for (const Tensor& t : list) require_same(list[0], t);
  run(list[0], list[1], scale);
}

// CHECK-DAG: neither_check_nor_guard: violated missing-check missing-guard
static void neither_check_nor_guard(Tensor a, Tensor b) { launch(a.data_ptr(), b.data_ptr()); }

PYBIND11_MODULE(checks_groups, m) {
  m.def("equality_is_transitive", &equality_is_transitive);
  m.def("separate_launches_need_no_check", &separate_launches_need_no_check);
  m.def("each_launch_has_its_group", &each_launch_has_its_group);
  m.def("group_member_need_not_reach_the_launch", &group_member_need_not_reach_the_launch);
  m.def("largest_group_wins", &largest_group_wins);
  m.def("tie_goes_to_the_guarded_group", &tie_goes_to_the_guarded_group);
  m.def("only_what_reaches_the_launch_is_named", &only_what_reaches_the_launch_is_named);
  m.def("a_list_is_a_group", &a_list_is_a_group);
  m.def("neither_check_nor_guard", &neither_check_nor_guard);
}
