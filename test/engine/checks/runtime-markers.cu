// A marker lets a CPU scalar or an empty tensor through a check, and proves nothing of it.
// RUN: %lint_all --strict %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <samedev/torch.h>
#include "../Inputs/launch.h"

using samedev::allow_cpu_scalar;
using samedev::allow_empty;

// CHECK-DAG: scalar_by_value: verified work
static void scalar_by_value(Tensor x, Tensor alpha) {
  SAMEDEV_GUARD(x, allow_cpu_scalar(alpha));
  if (alpha.item<float>() > 0) launch(x.data_ptr());
}

// CHECK-DAG: scalar_by_value_or_pointer: verified work
static void scalar_by_value_or_pointer(Tensor x, Tensor alpha) {
  SAMEDEV_GUARD(allow_cpu_scalar(alpha), x);
  launch(x.data_ptr(), alpha.is_cpu() ? nullptr : alpha.data_ptr());
}

// CHECK-DAG: scalar_ruled_out_by_rank: verified work
static void scalar_ruled_out_by_rank(Tensor x, Tensor alpha) {
  SAMEDEV_GUARD(x, allow_cpu_scalar(alpha));
  if (alpha.dim() > 0) launch(x.data_ptr(), alpha.data_ptr());
}

// CHECK-DAG: scalar_reaches_kernel: violated incomplete-check(alpha)
static void scalar_reaches_kernel(Tensor x, Tensor alpha) {
  SAMEDEV_GUARD(x, allow_cpu_scalar(alpha));
  launch(x.data_ptr(), alpha.data_ptr());
}

// CHECK-DAG: scalar_in_list_reaches_kernel: violated incomplete-check(alphas)
static void scalar_in_list_reaches_kernel(Tensor x, at::TensorList alphas) {
  SAMEDEV_GUARD(x, allow_cpu_scalar(alphas));
  for (const Tensor& alpha : alphas) launch(x.data_ptr(), alpha.data_ptr());
}

// CHECK-DAG: placeholder: verified work
static void placeholder(Tensor x, Tensor bias, std::optional<Tensor> mask) {
  SAMEDEV_GUARD(allow_empty(bias), allow_empty(mask), x);
  launch(x.data_ptr(), bias.data_ptr(), mask ? mask->data_ptr() : nullptr);
}

// CHECK-DAG: guards_on_placeholder: violated missing-guard
static void guards_on_placeholder(Tensor x, Tensor bias) {
  SAMEDEV_CHECK(x, allow_empty(bias));
  const CUDAGuard guard(bias.device());
  launch(x.data_ptr());
}

// CHECK-DAG: both_markers: verified work
static void both_markers(Tensor x, at::TensorList scales) {
  SAMEDEV_GUARD(x, allow_empty(allow_cpu_scalar(scales)));
  for (const Tensor& scale : scales)
    if (scale.is_cuda()) launch(x.data_ptr(), scale.data_ptr());
}

// CHECK-DAG: marker_ends_with_its_argument: verified work
static void marker_ends_with_its_argument(Tensor alpha, Tensor x, Tensor y) {
  SAMEDEV_GUARD(allow_cpu_scalar(alpha), x, y);
  launch(x.data_ptr(), y.data_ptr());
}

// CHECK-DAG: scalar_ruled_out_by_count: verified work
static void scalar_ruled_out_by_count(Tensor x, Tensor alpha) {
  SAMEDEV_GUARD(x, allow_cpu_scalar(alpha));
  if (alpha.numel() > 1) launch(x.data_ptr(), alpha.data_ptr());
}

// CHECK-DAG: scalar_times_tensor: verified work
static void scalar_times_tensor(Tensor x, Tensor alpha) {
  SAMEDEV_GUARD(x, allow_cpu_scalar(alpha));
  launch(x.data_ptr(), alpha.mul(x).data_ptr());
}

// CHECK-DAG: scalar_times_scalar: violated incomplete-check(alpha)
static void scalar_times_scalar(Tensor x, Tensor alpha) {
  SAMEDEV_GUARD(x, allow_cpu_scalar(alpha));
  launch(x.data_ptr(), alpha.mul(alpha).data_ptr());
}

// CHECK-DAG: inner_marker_counts_too: violated incomplete-check(alpha)
static void inner_marker_counts_too(Tensor x, Tensor alpha) {
  SAMEDEV_GUARD(x, allow_empty(allow_cpu_scalar(alpha)));
  launch(x.data_ptr(), alpha.data_ptr());
}

PYBIND11_MODULE(checks_runtime_markers, m) {
  m.def("scalar_by_value", &scalar_by_value);
  m.def("scalar_by_value_or_pointer", &scalar_by_value_or_pointer);
  m.def("scalar_ruled_out_by_rank", &scalar_ruled_out_by_rank);
  m.def("scalar_reaches_kernel", &scalar_reaches_kernel);
  m.def("scalar_in_list_reaches_kernel", &scalar_in_list_reaches_kernel);
  m.def("placeholder", &placeholder);
  m.def("guards_on_placeholder", &guards_on_placeholder);
  m.def("both_markers", &both_markers);
  m.def("marker_ends_with_its_argument", &marker_ends_with_its_argument);
  m.def("scalar_ruled_out_by_count", &scalar_ruled_out_by_count);
  m.def("scalar_times_tensor", &scalar_times_tensor);
  m.def("scalar_times_scalar", &scalar_times_scalar);
  m.def("inner_marker_counts_too", &inner_marker_counts_too);
}
