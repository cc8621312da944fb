// Under --strict, the one-line check comes before the first use, on every path.
// RUN: %verdicts %samedev check %standins %strict_rules %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <samedev/torch.h>
#include "../Inputs/launch.h"

// CHECK-DAG: present: verified
static Tensor present(Tensor a, Tensor b) {
  SAMEDEV_CHECK(a, b);
  return at::matmul(a, b);
}

// CHECK-DAG: missing: violated pack-check
static Tensor missing(Tensor a, Tensor b) { return at::matmul(a, b); }

// CHECK-DAG: missing_for_a_single_tensor: violated pack-check
static Tensor missing_for_a_single_tensor(Tensor a) { return a.relu(); }

// CHECK-DAG: present_before_a_launch: verified work
static void present_before_a_launch(Tensor a, Tensor b) {
  SAMEDEV_CHECK(a, b);
  run(a, b);
}

// CHECK-DAG: compared_by_hand: violated pack-check
static void compared_by_hand(Tensor a, Tensor b) {
  require_same(a, b);
  run(a, b);
}

// CHECK-DAG: after_the_first_use: violated pack-check
static Tensor after_the_first_use(Tensor a, Tensor b) {
  const Tensor product = at::matmul(a, b);
  SAMEDEV_CHECK(a, b);
  return product;
}

// CHECK-DAG: on_one_path: violated pack-check
static Tensor on_one_path(Tensor a, Tensor b, bool careful) {
  if (careful) SAMEDEV_CHECK(a, b);
  return at::matmul(a, b);
}

// CHECK-DAG: on_both_paths: verified
static Tensor on_both_paths(Tensor a, Tensor b, bool swap) {
  if (swap) {
    SAMEDEV_CHECK(b, a);
    return at::matmul(b, a);
  }
  SAMEDEV_CHECK(a, b);
  return at::matmul(a, b);
}

// CHECK-DAG: after_a_return_that_uses_nothing: verified
static void after_a_return_that_uses_nothing(Tensor a, Tensor b, int64_t steps) {
  if (steps == 0) return;
  SAMEDEV_CHECK(a, b);
  a.add_(b);
}

// CHECK-DAG: in_the_function_it_forwards_to: verified
static Tensor in_the_function_it_forwards_to(Tensor x, Tensor y) { return present(y, x); }

// CHECK-DAG: without_tensors: verified
static int64_t without_tensors(int64_t count) { return count - 1; }

PYBIND11_MODULE(strict_presence, m) {
  m.def("present", &present);
  m.def("missing", &missing);
  m.def("missing_for_a_single_tensor", &missing_for_a_single_tensor);
  m.def("present_before_a_launch", &present_before_a_launch);
  m.def("compared_by_hand", &compared_by_hand);
  m.def("after_the_first_use", &after_the_first_use);
  m.def("on_one_path", &on_one_path);
  m.def("on_both_paths", &on_both_paths);
  m.def("after_a_return_that_uses_nothing", &after_a_return_that_uses_nothing);
  m.def("in_the_function_it_forwards_to", &in_the_function_it_forwards_to);
  m.def("without_tensors", &without_tensors);
}
