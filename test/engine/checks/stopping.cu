// A check counts only if it stops execution, also in a release build.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include "../Inputs/launch.h"

// CHECK-DAG: throws: verified work
static void throws(Tensor x, Tensor y) {
  if (x.device() != y.device()) throw std::invalid_argument("two devices");
  run(x, y);
}

// CHECK-DAG: aborts_or_exits: verified work
static void aborts_or_exits(Tensor x, Tensor y, Tensor z) {
  if (x.device() != y.device()) std::abort();
  if (x.device() != z.device()) std::exit(1);
  run(x, y, z);
}

// CHECK-DAG: other_torch_macros: verified work
static void other_torch_macros(Tensor x, Tensor a, Tensor b, Tensor c) {
  TORCH_INTERNAL_ASSERT(x.device() == a.device());
  TORCH_CHECK_VALUE(x.device() == b.device(), "two devices");
  if (x.device() != c.device()) AT_ERROR("two devices");
  run(x, a, b);
  run(x, c);
}

static void reject() { throw std::runtime_error("two devices"); }

// CHECK-DAG: callee_always_throws: verified work
static void callee_always_throws(Tensor x, Tensor y) {
  if (x.device() != y.device()) reject();
  run(x, y);
}

static void reject_if(bool fatal) {
  if (fatal) reject();
}

// CHECK-DAG: callee_sometimes_throws: violated missing-check
static void callee_sometimes_throws(Tensor x, Tensor y, bool fatal) {
  if (x.device() != y.device()) reject_if(fatal);
  run(x, y);
}

// CHECK-DAG: only_warns: violated missing-check
static void only_warns(Tensor x, Tensor y) {
  if (x.device() != y.device()) TORCH_WARN("two devices");
  run(x, y);
}

// CHECK-DAG: only_prints: violated missing-check
static void only_prints(Tensor x, Tensor y) {
  if (x.device() != y.device()) std::fprintf(stderr, "two devices\n");
  run(x, y);
}

// CHECK-DAG: exception_made_but_not_thrown: violated missing-check
static void exception_made_but_not_thrown(Tensor x, Tensor y) {
  if (x.device() != y.device()) std::runtime_error("two devices");
  run(x, y);
}

// CHECK-DAG: asserts: violated missing-check
static void asserts(Tensor x, Tensor y) {
  assert(x.device() == y.device());
  run(x, y);
}

// CHECK-DAG: debug_only_macro: violated missing-check
static void debug_only_macro(Tensor x, Tensor y) {
  TORCH_INTERNAL_ASSERT_DEBUG_ONLY(x.device() == y.device());
  run(x, y);
}

// CHECK-DAG: debug_only_block: violated missing-check
static void debug_only_block(Tensor x, Tensor y) {
#ifndef NDEBUG
  require_same(x, y);
#endif
  run(x, y);
}

PYBIND11_MODULE(checks_stopping, m) {
  m.def("throws", &throws);
  m.def("aborts_or_exits", &aborts_or_exits);
  m.def("other_torch_macros", &other_torch_macros);
  m.def("callee_always_throws", &callee_always_throws);
  m.def("callee_sometimes_throws", &callee_sometimes_throws);
  m.def("only_warns", &only_warns);
  m.def("only_prints", &only_prints);
  m.def("exception_made_but_not_thrown", &exception_made_but_not_thrown);
  m.def("asserts", &asserts);
  m.def("debug_only_macro", &debug_only_macro);
  m.def("debug_only_block", &debug_only_block);
}
