// The dispatcher's registration blocks. A schema without a function is no op.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

static void checked(const Tensor& x, const Tensor& y) {
  require_same(x, y);
  run(x, y);
}

static void unchecked(const Tensor& x, const Tensor& y) { run(x, y); }
static void with_aten(const Tensor& x, const Tensor& y) { x.add_(y); }

static void add_more(torch::Library& library) {
  // CHECK-DAG: lib::passed_right: verified work
  library.impl("passed_right", &checked);
  // CHECK-DAG: lib::passed_wrong: violated missing-check
  library.impl("passed_wrong", &unchecked);
}

TORCH_LIBRARY(lib, m) {
  m.def("schema_only(Tensor x, Tensor y) -> ()");
  // CHECK-DAG: lib::inferred_right: verified work
  m.def("inferred_right", checked);
  // CHECK-DAG: lib::with_schema_wrong: violated missing-check
  m.def("with_schema_wrong(Tensor x, Tensor y) -> ()", &unchecked);
  // CHECK-DAG: lib::lambda_wrong: violated missing-guard
  m.def("lambda_wrong", [](const Tensor& x) { launch(x.data_ptr()); });

  // CHECK-DAG: lib::dispatch_right: verified work
  m.impl("dispatch_right", torch::dispatch(c10::DispatchKey::CUDA, TORCH_FN(checked)));
  // CHECK-DAG: lib::dispatch_wrong: violated missing-check
  m.impl("dispatch_wrong", torch::dispatch(torch::kCUDA, &unchecked));
  // CHECK-DAG: lib::key_argument_wrong: violated missing-check
  m.impl("key_argument_wrong", torch::kCUDA, &unchecked);
}

TORCH_LIBRARY_FRAGMENT(lib, m) {
  // CHECK-DAG: lib::fragment_right: verified work
  m.def("fragment_right(Tensor x, Tensor y) -> ()", TORCH_FN(checked));
  // CHECK-DAG: lib::fragment_wrong: violated missing-check
  m.def("fragment_wrong(Tensor x, Tensor y) -> ()", TORCH_FN(unchecked));
}

// A CUDA key says that some tensor is on a GPU, and nothing about which.
TORCH_LIBRARY_IMPL(lib, CUDA, m) {
  // CHECK-DAG: lib::impl_right: verified work
  m.impl("impl_right", TORCH_FN(checked));
  // CHECK-DAG: lib::two_backends: violated missing-check
  m.impl("two_backends", TORCH_FN(unchecked));
  // CHECK-DAG: lib::qualified_wrong: violated missing-check
  m.impl("lib::qualified_wrong", unchecked);
  // CHECK-DAG: lib::selective_wrong: violated missing-check
  m.impl(TORCH_SELECTIVE_NAME("lib::selective_wrong"), TORCH_FN(unchecked));
  // CHECK-DAG: lib::overload.out: verified work
  m.impl("overload.out", &checked);
  add_more(m);
}

TORCH_LIBRARY_IMPL(lib, CPU, m) {
  // CHECK-DAG: lib::two_backends: verified
  m.impl("two_backends", &with_aten);
}
