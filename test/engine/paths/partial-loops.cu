// Loops that leave some element of a list unchecked. complete-loops.cu has their correct twins.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <algorithm>
#include "../Inputs/launch.h"

// CHECK-DAG: first_element_only: violated incomplete-check(list)
static void first_element_only(Tensor x, Tensor y, at::TensorList list) {
  require_same(x, y);
  require_same(x, list[0]);
  run_each(x, list);
}

// CHECK-DAG: starts_at_one: violated incomplete-check(list)
static void starts_at_one(Tensor x, Tensor y, at::TensorList list) {
  require_same(x, y);
  for (size_t i = 1; i < list.size(); ++i) require_same(x, list[i]);
  run_each(x, list);
}

// CHECK-DAG: stops_one_short: violated incomplete-check(list)
static void stops_one_short(Tensor x, Tensor y, at::TensorList list) {
  require_same(x, y);
  for (size_t i = 0; i + 1 < list.size(); ++i) require_same(x, list[i]);
  run_each(x, list);
}

// CHECK-DAG: steps_by_two: violated incomplete-check(list)
static void steps_by_two(Tensor x, Tensor y, at::TensorList list) {
  require_same(x, y);
  for (size_t i = 0; i < list.size(); i += 2) require_same(x, list[i]);
  run_each(x, list);
}

// CHECK-DAG: never_uses_the_index: violated incomplete-check(list)
static void never_uses_the_index(Tensor x, Tensor y, at::TensorList list) {
  require_same(x, y);
  for (size_t i = 0; i < list.size(); ++i) require_same(x, list[0]);
  run_each(x, list);
}

// CHECK-DAG: iterator_skips_the_first: violated incomplete-check(list)
static void iterator_skips_the_first(Tensor x, Tensor y, std::vector<Tensor> list) {
  require_same(x, y);
  for (auto it = list.begin() + 1; it != list.end(); ++it) require_same(x, *it);
  run_each(x, list);
}

// CHECK-DAG: breaks_early: violated incomplete-check(list)
static void breaks_early(Tensor x, Tensor y, at::TensorList list) {
  require_same(x, y);
  for (const Tensor& t : list) {
    require_same(x, t);
    if (t.dim() == 1) break;
  }
  run_each(x, list);
}

// CHECK-DAG: continues_early: violated incomplete-check(list)
static void continues_early(Tensor x, Tensor y, at::TensorList list) {
  require_same(x, y);
  for (const Tensor& t : list) {
    if (t.dim() == 1) continue;
    require_same(x, t);
  }
  run_each(x, list);
}

// CHECK-DAG: checks_the_wrong_list: violated incomplete-check(right)
static void checks_the_wrong_list(Tensor x, Tensor y, at::TensorList left, at::TensorList right) {
  require_same(x, y);
  for (const Tensor& t : left) require_same(x, t);
  run_each(x, right);
}

// CHECK-DAG: bound_of_the_wrong_list: violated incomplete-check(right)
static void bound_of_the_wrong_list(Tensor x, Tensor y, at::TensorList left, at::TensorList right) {
  require_same(x, y);
  for (size_t i = 0; i < left.size(); ++i) require_same(x, right[i]);
  run_each(x, right);
}

// CHECK-DAG: flag_remembers_only_the_last: violated incomplete-check(list)
static void flag_remembers_only_the_last(Tensor x, Tensor y, at::TensorList list) {
  require_same(x, y);
  bool together = true;
  for (const Tensor& t : list) together = t.device() == x.device();
  TORCH_CHECK(together);
  run_each(x, list);
}

// CHECK-DAG: one_match_is_enough: violated incomplete-check(list)
static void one_match_is_enough(Tensor x, Tensor y, at::TensorList list) {
  require_same(x, y);
  TORCH_CHECK(std::any_of(list.begin(), list.end(), [&](const Tensor& t) { return t.device() == x.device(); }));
  run_each(x, list);
}

// CHECK-DAG: all_of_tests_is_cuda: violated missing-check
static void all_of_tests_is_cuda(Tensor x, at::TensorList list) {
  TORCH_CHECK(std::all_of(list.begin(), list.end(), [](const Tensor& t) { return t.is_cuda(); }));
  run_each(x, list);
}

// CHECK-DAG: loop_may_not_run: violated missing-check
static void loop_may_not_run(Tensor x, Tensor y, int64_t steps) {
  for (int64_t step = 0; step < steps; ++step) require_same(x, y);
  run(x, y);
}

PYBIND11_MODULE(paths_partial_loops, m) {
  m.def("first_element_only", &first_element_only);
  m.def("starts_at_one", &starts_at_one);
  m.def("stops_one_short", &stops_one_short);
  m.def("steps_by_two", &steps_by_two);
  m.def("never_uses_the_index", &never_uses_the_index);
  m.def("iterator_skips_the_first", &iterator_skips_the_first);
  m.def("breaks_early", &breaks_early);
  m.def("continues_early", &continues_early);
  m.def("checks_the_wrong_list", &checks_the_wrong_list);
  m.def("bound_of_the_wrong_list", &bound_of_the_wrong_list);
  m.def("flag_remembers_only_the_last", &flag_remembers_only_the_last);
  m.def("one_match_is_enough", &one_match_is_enough);
  m.def("all_of_tests_is_cuda", &all_of_tests_is_cuda);
  m.def("loop_may_not_run", &loop_may_not_run);
}
