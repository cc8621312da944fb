// A check must lie on every path to the launch, and before it.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: checked_afterwards: violated missing-check
static void checked_afterwards(Tensor x, Tensor y) {
  run(x, y);
  require_same(x, y);
}

// CHECK-DAG: checked_on_one_branch: violated missing-check
static void checked_on_one_branch(Tensor x, Tensor y, bool careful) {
  if (careful) require_same(x, y);
  run(x, y);
}

// CHECK-DAG: checked_on_both_branches: verified work
static void checked_on_both_branches(Tensor x, Tensor y, bool verbose) {
  if (verbose) {
    TORCH_CHECK(x.device() == y.device(), "y is on ", y.device());
  } else {
    require_same(y, x);
  }
  run(x, y);
}

// CHECK-DAG: returns_early: verified work
static void returns_early(Tensor x, Tensor y) {
  if (x.device() != y.device()) return;
  run(x, y);
}

// CHECK-DAG: returns_before_the_check: verified work
static void returns_before_the_check(Tensor x, Tensor y) {
  if (x.numel() == 0) return;
  require_same(x, y);
  run(x, y);
}

// CHECK-DAG: fast_path_before_the_check: violated missing-check
static void fast_path_before_the_check(Tensor x, Tensor y) {
  if (x.dim() == 1) return run(x, y);
  require_same(x, y);
  run(x, y);
}

static void return_if_apart(const Tensor& a, const Tensor& b) {
  if (a.device() != b.device()) return;
}

// CHECK-DAG: return_leaves_only_the_callee: violated missing-check
static void return_leaves_only_the_callee(Tensor x, Tensor y) {
  return_if_apart(x, y);
  run(x, y);
}

// CHECK-DAG: launch_under_the_comparison: verified work
static void launch_under_the_comparison(Tensor x, Tensor y) {
  if (x.device() == y.device()) {
    run(x, y);
  } else {
    x.copy_(y);
  }
}

// CHECK-DAG: launch_in_the_else: violated missing-check
static void launch_in_the_else(Tensor x, Tensor y) {
  if (x.device() == y.device()) {
    x.copy_(y);
  } else {
    run(x, y);
  }
}

static void run_maybe_checked(const Tensor& a, const Tensor& b, bool check = true) {
  if (check) require_same(a, b);
  run(a, b);
}

// CHECK-DAG: constant_turns_the_check_on: verified work
static void constant_turns_the_check_on(Tensor x, Tensor y) { run_maybe_checked(x, y); }

// CHECK-DAG: constant_turns_the_check_off: violated missing-check
static void constant_turns_the_check_off(Tensor x, Tensor y) { run_maybe_checked(x, y, false); }

PYBIND11_MODULE(paths_branches, m) {
  m.def("checked_afterwards", &checked_afterwards);
  m.def("checked_on_one_branch", &checked_on_one_branch);
  m.def("checked_on_both_branches", &checked_on_both_branches);
  m.def("returns_early", &returns_early);
  m.def("returns_before_the_check", &returns_before_the_check);
  m.def("fast_path_before_the_check", &fast_path_before_the_check);
  m.def("return_leaves_only_the_callee", &return_leaves_only_the_callee);
  m.def("launch_under_the_comparison", &launch_under_the_comparison);
  m.def("launch_in_the_else", &launch_in_the_else);
  m.def("constant_turns_the_check_on", &constant_turns_the_check_on);
  m.def("constant_turns_the_check_off", &constant_turns_the_check_off);
}
