// A guard holds from when it is set until it ends.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <memory>
#include "../Inputs/launch.h"

// CHECK-DAG: made_after_the_launch: violated missing-guard
static void made_after_the_launch(Tensor x) {
  launch(x.data_ptr());
  const CUDAGuard guard(x.device());
}

// CHECK-DAG: scope_has_ended: violated missing-guard
static void scope_has_ended(Tensor x) {
  { const CUDAGuard guard(x.device()); }
  launch(x.data_ptr());
}

// CHECK-DAG: unnamed_temporary: violated missing-guard
static void unnamed_temporary(Tensor x) {
  at::cuda::OptionalCUDAGuard{x.device()};
  launch(x.data_ptr());
}

// CHECK-DAG: ended_with_the_callee: violated missing-guard
static void ended_with_the_callee(Tensor x) {
  run(x);
  launch(x.data_ptr());
}

// CHECK-DAG: outer_guard_is_restored: verified work
static void outer_guard_is_restored(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  run(y);
  launch(x.data_ptr());
}

// CHECK-DAG: inner_guard_still_holds: violated missing-guard
static void inner_guard_still_holds(Tensor x, Tensor y) {
  const CUDAGuard outer(x.device());
  const CUDAGuard inner(y.device());
  launch(x.data_ptr());
}

// CHECK-DAG: set_later: verified work
static void set_later(Tensor x, Tensor y) {
  TORCH_CHECK(y.is_cuda());
  at::cuda::OptionalCUDAGuard guard;
  guard.set_device(x.device());
  launch(x.data_ptr());
  guard.set_index(y.get_device());
  launch(y.data_ptr());
  guard.reset_device(x.device());
  launch(x.data_ptr());
}

// CHECK-DAG: never_set: violated missing-guard
static void never_set(Tensor x) {
  const at::cuda::OptionalCUDAGuard guard;
  launch(x.data_ptr());
}

// CHECK-DAG: set_on_one_path: violated missing-guard
static void set_on_one_path(Tensor x, bool many_gpus) {
  at::cuda::OptionalCUDAGuard guard;
  if (many_gpus) guard.set_device(x.device());
  launch(x.data_ptr());
}

// CHECK-DAG: reset_before_the_launch: violated missing-guard
static void reset_before_the_launch(Tensor x) {
  at::cuda::OptionalCUDAGuard guard(x.device());
  guard.reset();
  launch(x.data_ptr());
}

// CHECK-DAG: emplaced_in_an_optional: verified work
static void emplaced_in_an_optional(Tensor x) {
  std::optional<CUDAGuard> guard;
  guard.emplace(x.device());
  launch(x.data_ptr());
}

// CHECK-DAG: optional_emptied: violated missing-guard
static void optional_emptied(Tensor x) {
  std::optional<CUDAGuard> guard;
  guard.emplace(x.device());
  guard.reset();
  launch(x.data_ptr());
}

static CUDAGuard guard_for(const Tensor& t) { return CUDAGuard(t.device()); }

// CHECK-DAG: factory_result_kept: verified work
static void factory_result_kept(Tensor x) {
  const auto guard = guard_for(x);
  launch(x.data_ptr());
}

// CHECK-DAG: factory_result_bound_to_a_reference: verified work
static void factory_result_bound_to_a_reference(Tensor x) {
  const auto& guard = guard_for(x);
  launch(x.data_ptr());
}

// CHECK-DAG: factory_result_dropped: violated missing-guard
static void factory_result_dropped(Tensor x) {
  guard_for(x);
  launch(x.data_ptr());
}

// CHECK-DAG: on_the_heap: verified work
static void on_the_heap(Tensor x) {
  const auto guard = std::make_unique<CUDAGuard>(x.device());
  launch(x.data_ptr());
}

// CHECK-DAG: heap_guard_has_ended: violated missing-guard
static void heap_guard_has_ended(Tensor x) {
  { const auto guard = std::make_unique<CUDAGuard>(x.device()); }
  launch(x.data_ptr());
}

PYBIND11_MODULE(guards_lifetimes, m) {
  m.def("made_after_the_launch", &made_after_the_launch);
  m.def("scope_has_ended", &scope_has_ended);
  m.def("unnamed_temporary", &unnamed_temporary);
  m.def("ended_with_the_callee", &ended_with_the_callee);
  m.def("outer_guard_is_restored", &outer_guard_is_restored);
  m.def("inner_guard_still_holds", &inner_guard_still_holds);
  m.def("set_later", &set_later);
  m.def("never_set", &never_set);
  m.def("set_on_one_path", &set_on_one_path);
  m.def("reset_before_the_launch", &reset_before_the_launch);
  m.def("emplaced_in_an_optional", &emplaced_in_an_optional);
  m.def("optional_emptied", &optional_emptied);
  m.def("factory_result_kept", &factory_result_kept);
  m.def("factory_result_bound_to_a_reference", &factory_result_bound_to_a_reference);
  m.def("factory_result_dropped", &factory_result_dropped);
  m.def("on_the_heap", &on_the_heap);
  m.def("heap_guard_has_ended", &heap_guard_has_ended);
}
