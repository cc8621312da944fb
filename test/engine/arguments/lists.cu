// Each kind of list parameter, with its elements checked and not.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

using MaybeTensor = std::optional<Tensor>;

// CHECK-DAG: vector_checked: verified work
static void vector_checked(Tensor x, const std::vector<Tensor>& list) {
  for (const Tensor& t : list) require_same(x, t);
  for (const Tensor& t : list) run(x, t);
}

// CHECK-DAG: vector_unchecked: violated missing-check
static void vector_unchecked(Tensor x, const std::vector<Tensor>& list) {
  for (const Tensor& t : list) run(x, t);
}

// CHECK-DAG: tensor_list_checked: verified work
static void tensor_list_checked(Tensor x, at::TensorList list) {
  for (const Tensor& t : list) require_same(x, t);
  run(x, list.front(), list.back());
}

// CHECK-DAG: two_elements_unchecked: violated missing-check
static void two_elements_unchecked(at::TensorList list) { run(list[0], list[1]); }

// CHECK-DAG: two_elements_checked: verified work
static void two_elements_checked(at::TensorList list) {
  require_same(list[0], list[1]);
  run(list[0], list.at(1));
}

// CHECK-DAG: nested_checked: verified work
static void nested_checked(Tensor x, std::vector<std::vector<Tensor>> lists) {
  for (const auto& list : lists)
    for (const Tensor& t : list) require_same(x, t);
  for (size_t i = 0; i < lists[0].size(); ++i) run(x, lists[0][i], lists[1][i]);
}

// CHECK-DAG: nested_first_list_only: violated incomplete-check(lists)
static void nested_first_list_only(Tensor x, Tensor y, std::vector<std::vector<Tensor>> lists) {
  require_same(x, y);
  for (const Tensor& t : lists[0]) require_same(x, t);
  for (size_t i = 0; i < lists[0].size(); ++i) run(x, lists[0][i], lists[1][i]);
}

// CHECK-DAG: optionals_checked: verified work
static void optionals_checked(Tensor x, std::vector<MaybeTensor> list) {
  for (const MaybeTensor& t : list) TORCH_CHECK(!t || t->device() == x.device());
  for (const MaybeTensor& t : list)
    if (t) run(x, *t);
}

// CHECK-DAG: optionals_unchecked: violated missing-check
static void optionals_unchecked(Tensor x, std::vector<MaybeTensor> list) {
  for (const MaybeTensor& t : list)
    if (t) run(x, *t);
}

// CHECK-DAG: optional_list_checked: verified work
static void optional_list_checked(Tensor x, std::optional<std::vector<Tensor>> list) {
  if (!list) return;
  for (const Tensor& t : *list) require_same(x, t);
  run_each(x, *list);
}

// CHECK-DAG: optional_list_unchecked: violated missing-check
static void optional_list_unchecked(Tensor x, std::optional<std::vector<Tensor>> list) {
  if (list) run_each(x, *list);
}

PYBIND11_MODULE(arguments_lists, m) {
  m.def("vector_checked", &vector_checked);
  m.def("vector_unchecked", &vector_unchecked);
  m.def("tensor_list_checked", &tensor_list_checked);
  m.def("two_elements_unchecked", &two_elements_unchecked);
  m.def("two_elements_checked", &two_elements_checked);
  m.def("nested_checked", &nested_checked);
  m.def("nested_first_list_only", &nested_first_list_only);
  m.def("optionals_checked", &optionals_checked);
  m.def("optionals_unchecked", &optionals_unchecked);
  m.def("optional_list_checked", &optional_list_checked);
  m.def("optional_list_unchecked", &optional_list_unchecked);
}
