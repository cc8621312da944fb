// Paths that switch and goto make.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: every_case_checks_or_leaves: verified work
static void every_case_checks_or_leaves(Tensor x, Tensor y, int64_t mode) {
  switch (mode) {
    case 0:
      x.zero_();
      [[fallthrough]];
    case 1:
      require_same(x, y);
      break;
    default:
      return;
  }
  run(x, y);
}

// CHECK-DAG: no_default_case: violated missing-check
static void no_default_case(Tensor x, Tensor y, int64_t mode) {
  switch (mode) {
    case 0:
    case 1:
      require_same(x, y);
  }
  run(x, y);
}

// CHECK-DAG: case_enters_below_the_check: violated missing-check
static void case_enters_below_the_check(Tensor x, Tensor y, int64_t mode) {
  switch (mode) {
    case 0:
      require_same(x, y);
      [[fallthrough]];
    case 1:
      run(x, y);
  }
}

// CHECK-DAG: case_matches_an_earlier_if: verified work
static void case_matches_an_earlier_if(Tensor x, Tensor y, int64_t mode) {
  if (mode == 1) require_same(x, y);
  switch (mode) {
    case 1:
      run(x, y);
      break;
    default:
      run(x);
  }
}

// CHECK-DAG: goto_skips_the_launch: verified work
static void goto_skips_the_launch(Tensor x, Tensor y) {
  if (x.device() != y.device()) goto done;
  run(x, y);
done:
  x.zero_();
}

// CHECK-DAG: goto_skips_the_check: violated missing-check
static void goto_skips_the_check(Tensor x, Tensor y, bool trusted) {
  if (trusted) goto work;
  require_same(x, y);
work:
  run(x, y);
}

// CHECK-DAG: goto_repeats_with_another_tensor: violated incomplete-check(next)
static void goto_repeats_with_another_tensor(Tensor x, Tensor y, Tensor next, int64_t steps) {
  require_same(x, y);
again:
  run(x, y);
  y = next;
  if (--steps > 0) goto again;
}

// CHECK-DAG: break_leaves_only_the_macro_body: violated missing-check
static void break_leaves_only_the_macro_body(Tensor x, Tensor y) {
  do {
    if (x.device() != y.device()) break;
  } while (false);
  run(x, y);
}

PYBIND11_MODULE(paths_jumps, m) {
  m.def("every_case_checks_or_leaves", &every_case_checks_or_leaves);
  m.def("no_default_case", &no_default_case);
  m.def("case_enters_below_the_check", &case_enters_below_the_check);
  m.def("case_matches_an_earlier_if", &case_matches_an_earlier_if);
  m.def("goto_skips_the_launch", &goto_skips_the_launch);
  m.def("goto_skips_the_check", &goto_skips_the_check);
  m.def("goto_repeats_with_another_tensor", &goto_repeats_with_another_tensor);
  m.def("break_leaves_only_the_macro_body", &break_leaves_only_the_macro_body);
}
