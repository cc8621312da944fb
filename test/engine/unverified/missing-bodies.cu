// A callee without a body makes an op unverified.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

void unseen_validate(const Tensor& a, const Tensor& b);
void unseen_launcher(const void* a, const void* b, cudaStream_t stream);
Tensor unseen_workspace(const Tensor& like);
int unseen_tile_size(int64_t count);
[[noreturn]] void unseen_fatal(const char* message);

// CHECK-DAG: may_be_the_check: unverified unverified-op
static void may_be_the_check(Tensor x, Tensor y) {
  unseen_validate(x, y);
  run(x, y);
}

// CHECK-DAG: may_be_the_launch: unverified unverified-op
static void may_be_the_launch(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  unseen_launcher(x.data_ptr(), y.data_ptr(), current_stream());
}

// CHECK-DAG: may_lack_the_guard: unverified unverified-op
static void may_lack_the_guard(Tensor x, Tensor y) {
  require_same(x, y);
  unseen_launcher(x.data_ptr(), y.data_ptr(), current_stream());
}

// CHECK-DAG: result_may_be_anywhere: unverified unverified-op
static void result_may_be_anywhere(Tensor x) { run(x, unseen_workspace(x)); }

// It may still launch, or leave another device current.
// CHECK-DAG: sees_no_tensor: unverified unverified-op
static void sees_no_tensor(Tensor x, Tensor y) {
  require_same(x, y);
  if (unseen_tile_size(x.numel()) > 0) run(x, y);
}

// CHECK-DAG: cannot_excuse_a_fault: violated missing-check
static void cannot_excuse_a_fault(Tensor x, Tensor y) {
  if (unseen_tile_size(x.numel()) > 0) run(x, y);
}

// CHECK-DAG: never_returns: verified work
static void never_returns(Tensor x, Tensor y) {
  if (x.device() != y.device()) unseen_fatal("two devices");
  run(x, y);
}

PYBIND11_MODULE(unverified_missing_bodies, m) {
  m.def("may_be_the_check", &may_be_the_check);
  m.def("may_be_the_launch", &may_be_the_launch);
  m.def("may_lack_the_guard", &may_lack_the_guard);
  m.def("result_may_be_anywhere", &result_may_be_anywhere);
  m.def("sees_no_tensor", &sees_no_tensor);
  m.def("cannot_excuse_a_fault", &cannot_excuse_a_fault);
  m.def("never_returns", &never_returns);
}
