// A condition holds under any spelling, and only for as long as it is true.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: same_shape_after_a_copy: verified work
static void same_shape_after_a_copy(Tensor x, Tensor y) {
  if (y.dim() == 2) require_same(x, y);
  const Tensor dense = y.contiguous();
  if (dense.sizes().size() == 2) run(x, dense);
}

// CHECK-DAG: other_shape_after_a_view: violated missing-check
static void other_shape_after_a_view(Tensor x, Tensor y) {
  if (y.dim() == 2) require_same(x, y);
  const Tensor flat = y.view({-1, 1});
  if (flat.dim() == 2) run(x, flat);
}

static void grow(Tensor t) { t.resize_({8}); }

// CHECK-DAG: empty_until_a_helper_resizes_it: violated missing-check
static void empty_until_a_helper_resizes_it(Tensor x, Tensor out) {
  TORCH_CHECK(out.numel() == 0);
  grow(out);
  run(x, out);
}

static struct {
  bool is_ready = false;
  void (*step)(const Tensor&, const Tensor&) = run;
} engine;

// CHECK-DAG: start_engine: verified
static void start_engine() { engine.is_ready = true; }

// CHECK-DAG: needs_a_started_engine: violated missing-check
static void needs_a_started_engine(Tensor x, Tensor y) {
  TORCH_CHECK(engine.is_ready);
  engine.step(x, y);
}

// CHECK-DAG: contradicts_itself: unverified unverified-op
static void contradicts_itself(Tensor x, Tensor y, int64_t count) {
  TORCH_CHECK(count > 0);
  TORCH_CHECK(count < 0);
  run(x, y);
}

// CHECK-DAG: skips_only_what_is_no_number: violated missing-check
static void skips_only_what_is_no_number(Tensor x, Tensor y, double scale) {
  if (scale != scale) run(x, y);
}

// CHECK-DAG: caught_between_two_values: violated missing-check
static void caught_between_two_values(Tensor x, Tensor y) {
  Tensor other = x;
  try {
    other = y;
    x.zero_();
    other = x;
  } catch (...) {
  }
  run(x, other);
}

// CHECK-DAG: defined_since_aten_took_it: verified work
static void defined_since_aten_took_it(Tensor x, Tensor y) {
  if (y.defined()) require_same(x, y);
  run(x, at::matmul(y, y));
}

PYBIND11_MODULE(paths_stale_facts, m) {
  m.def("same_shape_after_a_copy", &same_shape_after_a_copy);
  m.def("other_shape_after_a_view", &other_shape_after_a_view);
  m.def("empty_until_a_helper_resizes_it", &empty_until_a_helper_resizes_it);
  m.def("start_engine", &start_engine);
  m.def("needs_a_started_engine", &needs_a_started_engine);
  m.def("contradicts_itself", &contradicts_itself);
  m.def("skips_only_what_is_no_number", &skips_only_what_is_no_number);
  m.def("caught_between_two_values", &caught_between_two_values);
  m.def("defined_since_aten_took_it", &defined_since_aten_took_it);
}
