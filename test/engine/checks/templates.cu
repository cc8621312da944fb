// Checks over a parameter pack: folds, recursion and initialiser lists.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

template <class... Rest>
static void by_and_fold(const Tensor& first, const Rest&... rest) {
  TORCH_CHECK((... && (first.device() == rest.device())));
}

template <class... Rest>
static void by_or_fold(const Tensor& first, const Rest&... rest) {
  TORCH_CHECK((... || (first.device() == rest.device())));
}

template <class... Rest>
static void by_comma_fold(const Tensor& first, const Rest&... rest) {
  (require_same(first, rest), ...);
}

template <class... Rest>
static void by_recursion(const Tensor& first, const Tensor& second, const Rest&... rest) {
  require_same(first, second);
  if constexpr (sizeof...(rest) > 0) by_recursion(second, rest...);
}

// It steps by two, so it never compares one pair with the next.
static void by_pairs() {}
template <class... Rest>
static void by_pairs(const Tensor& first, const Tensor& second, const Rest&... rest) {
  require_same(first, second);
  by_pairs(rest...);
}

template <class... Rest>
static void by_initialiser_list(const Tensor& first, const Rest&... rest) {
  for (const Tensor* other : {&rest...}) require_same(first, *other);
}

// CHECK-DAG: and_fold_complete: verified work
static void and_fold_complete(Tensor x, Tensor y, Tensor z) {
  by_and_fold(x, y, z);
  run(x, y, z);
}

// CHECK-DAG: and_fold_repeats_one: violated incomplete-check(z)
static void and_fold_repeats_one(Tensor x, Tensor y, Tensor z) {
  by_and_fold(x, y, y);
  run(x, y, z);
}

// CHECK-DAG: or_fold_stops_at_the_first: violated incomplete-check(z)
static void or_fold_stops_at_the_first(Tensor x, Tensor y, Tensor z) {
  require_same(x, y);
  by_or_fold(x, y, z);
  run(x, y, z);
}

// CHECK-DAG: comma_fold_complete: verified work
static void comma_fold_complete(Tensor x, Tensor y, Tensor z) {
  by_comma_fold(x, y, z);
  run(x, y, z);
}

// CHECK-DAG: comma_fold_of_nothing: violated missing-check
static void comma_fold_of_nothing(Tensor x, Tensor y) {
  by_comma_fold(x);
  run(x, y);
}

// CHECK-DAG: recursion_complete: verified work
static void recursion_complete(Tensor a, Tensor b, Tensor c, Tensor d) {
  by_recursion(a, b, c, d);
  run(a, c, d);
}

// CHECK-DAG: recursion_skips_a_link: violated incomplete-check(c, d)
static void recursion_skips_a_link(Tensor a, Tensor b, Tensor c, Tensor d) {
  by_pairs(a, b, c, d);
  run(a, c, d);
}

// CHECK-DAG: initialiser_list_complete: verified work
static void initialiser_list_complete(Tensor x, Tensor y, Tensor z) {
  by_initialiser_list(x, y, z);
  run(x, y, z);
}

// CHECK-DAG: initialiser_list_forgets_one: violated incomplete-check(y)
static void initialiser_list_forgets_one(Tensor x, Tensor y, Tensor z) {
  by_initialiser_list(x, z);
  run(x, y, z);
}

PYBIND11_MODULE(checks_templates, m) {
  m.def("and_fold_complete", &and_fold_complete);
  m.def("and_fold_repeats_one", &and_fold_repeats_one);
  m.def("or_fold_stops_at_the_first", &or_fold_stops_at_the_first);
  m.def("comma_fold_complete", &comma_fold_complete);
  m.def("comma_fold_of_nothing", &comma_fold_of_nothing);
  m.def("recursion_complete", &recursion_complete);
  m.def("recursion_skips_a_link", &recursion_skips_a_link);
  m.def("initialiser_list_complete", &initialiser_list_complete);
  m.def("initialiser_list_forgets_one", &initialiser_list_forgets_one);
}
