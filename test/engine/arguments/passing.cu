// A tensor parameter counts however it is passed and spelled.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

using Image = torch::Tensor;

// CHECK-DAG: every_form_checked: verified work
static void every_form_checked(Tensor value, const Tensor& constant, Tensor& out, const Tensor* pointer, Image alias) {
  require_same(value, constant);
  require_same(value, out);
  TORCH_CHECK(pointer->device() == value.device());
  require_same(value, alias);
  run(value, constant, out);
  run(value, *pointer, alias);
}

// CHECK-DAG: every_form_forgotten: violated incomplete-check(alias, constant, out, pointer, value)
static void every_form_forgotten(Tensor x, Tensor y, Tensor value, const Tensor& constant, Tensor& out,
                                 const Tensor* pointer, Image alias) {
  require_same(x, y);
  run(x, value, constant);
  run(x, out, *pointer);
  run(x, alias);
}

// CHECK-DAG: null_pointer_skipped: verified work
static void null_pointer_skipped(Tensor x, const Tensor* bias) {
  if (bias != nullptr) require_same(x, *bias);
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), bias ? bias->data_ptr() : nullptr);
}

// CHECK-DAG: one_tensor_twice: verified work
static void one_tensor_twice(Tensor x) { run(x, x); }

// CHECK-DAG: no_tensor: verified
static int64_t no_tensor(int64_t count) { return count * 2; }

PYBIND11_MODULE(arguments_passing, m) {
  m.def("every_form_checked", &every_form_checked);
  m.def("every_form_forgotten", &every_form_forgotten);
  m.def("null_pointer_skipped", &null_pointer_skipped);
  m.def("one_tensor_twice", &one_tensor_twice);
  m.def("no_tensor", &no_tensor);
}
