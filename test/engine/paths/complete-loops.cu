// Loops that check every element of a list. partial-loops.cu has their faulty twins.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <algorithm>
#include "../Inputs/launch.h"

// CHECK-DAG: by_range: verified work
static void by_range(Tensor x, at::TensorList list) {
  for (const Tensor& t : list) require_same(x, t);
  run_each(x, list);
}

// CHECK-DAG: by_index: verified work
static void by_index(Tensor x, std::vector<Tensor> list) {
  const int count = list.size();
  for (int i = 0; i < count; i++) require_same(x, list[i]);
  run_each(x, list);
}

// CHECK-DAG: by_irange: verified work
static void by_irange(Tensor x, at::TensorList list) {
  for (const auto i : c10::irange(list.size())) require_same(x, list[i]);
  run_each(x, list);
}

// CHECK-DAG: by_iterator: verified work
static void by_iterator(Tensor x, std::vector<Tensor> list) {
  for (auto it = list.begin(); it != list.end(); ++it) TORCH_CHECK(it->device() == x.device());
  run_each(x, list);
}

// CHECK-DAG: by_while: verified work
static void by_while(Tensor x, at::TensorList list) {
  size_t i = 0;
  while (i < list.size()) require_same(x, list[i++]);
  run_each(x, list);
}

// CHECK-DAG: backwards: verified work
static void backwards(Tensor x, at::TensorList list) {
  for (int64_t i = list.size() - 1; i >= 0; --i) require_same(x, list[i]);
  run_each(x, list);
}

// CHECK-DAG: by_all_of: verified work
static void by_all_of(Tensor x, at::TensorList list) {
  TORCH_CHECK(std::all_of(list.begin(), list.end(), [&](const Tensor& t) { return t.device() == x.device(); }));
  run_each(x, list);
}

// CHECK-DAG: by_any_of: verified work
static void by_any_of(Tensor x, std::vector<Tensor> list) {
  if (std::any_of(list.begin(), list.end(), [&](const auto& t) { return t.device() != x.device(); })) return;
  run_each(x, list);
}

// CHECK-DAG: by_flag: verified work
static void by_flag(Tensor x, at::TensorList list) {
  bool together = true;
  for (const Tensor& t : list) together &= t.device() == x.device();
  TORCH_CHECK(together);
  run_each(x, list);
}

// CHECK-DAG: by_flag_and_break: verified work
static void by_flag_and_break(Tensor x, at::TensorList list) {
  bool apart = false;
  for (const Tensor& t : list) {
    if (t.device() != x.device()) {
      apart = true;
      break;
    }
  }
  if (!apart) run_each(x, list);
}

static bool all_on(at::Device device, at::TensorList list) {
  for (const Tensor& t : list)
    if (t.device() != device) return false;
  return true;
}

// CHECK-DAG: by_boolean_function: verified work
static void by_boolean_function(Tensor x, at::TensorList list) {
  TORCH_CHECK(all_on(x.device(), list));
  run_each(x, list);
}

// CHECK-DAG: over_a_list_of_parameters: verified work
static void over_a_list_of_parameters(Tensor x, Tensor y, Tensor z) {
  TORCH_CHECK(all_on(x.device(), {y, z}));
  run(x, y, z);
}

// CHECK-DAG: rest_against_the_first: verified work
static void rest_against_the_first(at::TensorList list) {
  for (size_t i = 1; i < list.size(); ++i) require_same(list[0], list[i]);
  run_each(list[0], list);
}

// CHECK-DAG: first_apart_from_the_rest: verified work
static void first_apart_from_the_rest(Tensor x, at::TensorList list) {
  require_same(x, list[0]);
  for (size_t i = 1; i < list.size(); ++i) require_same(x, list[i]);
  run_each(x, list);
}

// CHECK-DAG: skips_what_is_never_used: verified work
static void skips_what_is_never_used(Tensor x, at::TensorList list) {
  for (const Tensor& t : list) {
    if (!t.defined()) continue;
    require_same(x, t);
  }
  for (const Tensor& t : list)
    if (t.defined()) run(x, t);
}

// CHECK-DAG: two_lists_of_one_length: verified work
static void two_lists_of_one_length(Tensor x, at::TensorList left, at::TensorList right) {
  TORCH_CHECK(left.size() == right.size());
  for (size_t i = 0; i < left.size(); ++i) {
    require_same(x, left[i]);
    require_same(x, right[i]);
  }
  run_each(x, right);
}

PYBIND11_MODULE(paths_complete_loops, m) {
  m.def("by_range", &by_range);
  m.def("by_index", &by_index);
  m.def("by_irange", &by_irange);
  m.def("by_iterator", &by_iterator);
  m.def("by_while", &by_while);
  m.def("backwards", &backwards);
  m.def("by_all_of", &by_all_of);
  m.def("by_any_of", &by_any_of);
  m.def("by_flag", &by_flag);
  m.def("by_flag_and_break", &by_flag_and_break);
  m.def("by_boolean_function", &by_boolean_function);
  m.def("over_a_list_of_parameters", &over_a_list_of_parameters);
  m.def("rest_against_the_first", &rest_against_the_first);
  m.def("first_apart_from_the_rest", &first_apart_from_the_rest);
  m.def("skips_what_is_never_used", &skips_what_is_never_used);
  m.def("two_lists_of_one_length", &two_lists_of_one_length);
}
