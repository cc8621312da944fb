// An undefined, empty or meta tensor that stands for "absent" may be anywhere.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

static void run_if_defined(const Tensor& x, const Tensor& extra) {
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), extra.defined() ? extra.data_ptr() : nullptr);
}

// CHECK-DAG: undefined_or_together: verified work
static void undefined_or_together(Tensor x, Tensor extra) {
  TORCH_CHECK(!extra.defined() || extra.device() == x.device());
  run_if_defined(x, extra);
}

// CHECK-DAG: defined_but_unchecked: violated missing-check
static void defined_but_unchecked(Tensor x, Tensor extra) { run_if_defined(x, extra); }

// CHECK-DAG: passes_an_undefined_tensor: verified work
static void passes_an_undefined_tensor(Tensor x) { run_if_defined(x, Tensor()); }

// CHECK-DAG: empty_or_together: verified work
static void empty_or_together(Tensor x, Tensor extra) {
  if (extra.numel() != 0) require_same(x, extra);
  run(x, extra);
}

// CHECK-DAG: null_when_empty: verified work
static void null_when_empty(Tensor x, Tensor extra) {
  const bool used = extra.numel() > 0;
  TORCH_CHECK(!used || extra.device() == x.device());
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), used ? extra.data_ptr() : nullptr);
}

// CHECK-DAG: one_element_is_not_empty: violated missing-check
static void one_element_is_not_empty(Tensor x, Tensor extra) {
  if (extra.numel() > 1) require_same(x, extra);
  run(x, extra);
}

// CHECK-DAG: another_tensor_is_empty: violated missing-check
static void another_tensor_is_empty(Tensor x, Tensor extra, Tensor mask) {
  if (mask.numel() != 0) require_same(x, extra);
  run(x, extra);
}

// CHECK-DAG: meta_or_together: verified work
static void meta_or_together(Tensor x, Tensor extra) {
  TORCH_CHECK(extra.is_meta() || extra.device() == x.device());
  run(x, extra);
}

PYBIND11_MODULE(legitimate_placeholders, m) {
  m.def("undefined_or_together", &undefined_or_together);
  m.def("defined_but_unchecked", &defined_but_unchecked);
  m.def("passes_an_undefined_tensor", &passes_an_undefined_tensor);
  m.def("empty_or_together", &empty_or_together);
  m.def("null_when_empty", &null_when_empty);
  m.def("one_element_is_not_empty", &one_element_is_not_empty);
  m.def("another_tensor_is_empty", &another_tensor_is_empty);
  m.def("meta_or_together", &meta_or_together);
}
