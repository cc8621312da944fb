// An optional needs a check on exactly the paths on which it is present.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

using MaybeTensor = std::optional<Tensor>;

// CHECK-DAG: checked_when_present: verified work
static void checked_when_present(Tensor x, const MaybeTensor& bias) {
  if (bias) require_same(x, *bias);
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), bias.has_value() ? bias.value().data_ptr() : nullptr);
}

// CHECK-DAG: absent_or_equal: verified work
static void absent_or_equal(Tensor x, c10::optional<Tensor> bias) {
  TORCH_CHECK(!bias.has_value() || bias->device() == x.device());
  if (bias != std::nullopt) run(x, *bias);
}

// CHECK-DAG: only_presence_checked: violated missing-check
static void only_presence_checked(Tensor x, MaybeTensor bias) {
  TORCH_CHECK(bias.has_value());
  run(x, *bias);
}

// CHECK-DAG: checked_under_the_other: violated incomplete-check(mask)
static void checked_under_the_other(Tensor x, Tensor y, MaybeTensor bias, MaybeTensor mask) {
  require_same(x, y);
  if (bias && mask) require_same(x, *mask);
  if (mask) run(x, y, *mask);
}

// CHECK-DAG: fallback_checked: verified work
static void fallback_checked(Tensor x, MaybeTensor bias) {
  const Tensor chosen = bias.value_or(at::zeros_like(x));
  require_same(x, chosen);
  run(x, chosen);
}

// CHECK-DAG: fallback_unchecked: violated missing-check
static void fallback_unchecked(Tensor x, MaybeTensor bias) { run(x, bias.value_or(at::zeros_like(x))); }

// CHECK-DAG: fallback_is_a_parameter: violated incomplete-check(spare)
static void fallback_is_a_parameter(Tensor x, Tensor y, MaybeTensor bias, Tensor spare) {
  require_same(x, y);
  if (bias) require_same(x, *bias);
  run(x, bias.value_or(spare));
}

// CHECK-DAG: filled_when_absent: verified work
static void filled_when_absent(Tensor x, MaybeTensor out) {
  if (out) {
    require_same(x, *out);
  } else {
    out = at::empty_like(x);
  }
  run(x, *out);
}

static void run_with_optional(const Tensor& x, const MaybeTensor& extra) {
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), extra ? extra->data_ptr() : nullptr);
}

// CHECK-DAG: passes_nullopt: verified work
static void passes_nullopt(Tensor x, Tensor unrelated) { run_with_optional(x, std::nullopt); }

// CHECK-DAG: wraps_a_tensor: violated missing-check
static void wraps_a_tensor(Tensor x, Tensor y) { run_with_optional(x, y); }

PYBIND11_MODULE(arguments_optionals, m) {
  m.def("checked_when_present", &checked_when_present);
  m.def("absent_or_equal", &absent_or_equal);
  m.def("only_presence_checked", &only_presence_checked);
  m.def("checked_under_the_other", &checked_under_the_other);
  m.def("fallback_checked", &fallback_checked);
  m.def("fallback_unchecked", &fallback_unchecked);
  m.def("fallback_is_a_parameter", &fallback_is_a_parameter);
  m.def("filled_when_absent", &filled_when_absent);
  m.def("passes_nullopt", &passes_nullopt);
  m.def("wraps_a_tensor", &wraps_a_tensor);
}
