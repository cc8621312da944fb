// ATen's own optionals in the one-line check.
// RUN: %verdicts %samedev check --strict %real %s | %check_verdicts %s
#include <ATen/core/IListRef.h>
#include <c10/cuda/CUDAStream.h>
#include <c10/util/OptionalArrayRef.h>
#include <pybind11/pybind11.h>
#include <samedev/torch.h>
#include <torch/csrc/autograd/autograd_not_implemented_fallback.h>
#include <torch/library.h>

using at::Tensor;

__global__ void kernel(const void* a, const void* b);

static void launch(const Tensor& a, const Tensor& b) {
  kernel<<<1, 1, 0, c10::cuda::getCurrentCUDAStream()>>>(a.data_ptr(), b.data_ptr());
}

// CHECK-DAG: optionals::reference: verified work
static void reference(const Tensor& x, at::OptionalTensorRef w) {
  SAMEDEV_GUARD(x, w);
  if (w.has_value()) launch(x, w.getTensorRef());
}

// CHECK-DAG: optionals::reference_forgotten: violated incomplete-check(w)
static void reference_forgotten(const Tensor& x, at::OptionalTensorRef w) {
  SAMEDEV_GUARD(x);
  if (w) launch(x, *w);
}

// CHECK-DAG: optionals::array: verified work
static void array(const Tensor& x, c10::OptionalArrayRef<Tensor> ws) {
  SAMEDEV_GUARD(x, ws);
  if (ws.has_value())
    for (const Tensor& w : ws.value()) launch(x, w);
}

// CHECK-DAG: optionals::array_forgotten: violated incomplete-check(ws)
static void array_forgotten(const Tensor& x, c10::OptionalArrayRef<Tensor> ws) {
  SAMEDEV_GUARD(x);
  if (ws)
    for (const Tensor& w : *ws) launch(x, w);
}

// CHECK-DAG: optionals::list: verified work
static void list(const Tensor& x, at::IOptTensorListRef ws) {
  SAMEDEV_GUARD(x, ws);
  for (const auto& w : ws)
    if (w.has_value()) launch(x, *w);
}

PYBIND11_MODULE(runtime_optionals, all) {
  auto m = all.def_submodule("optionals");
  m.def("reference", &reference);
  m.def("reference_forgotten", &reference_forgotten);
  m.def("array", &array);
  m.def("array_forgotten", &array_forgotten);
  m.def("list", &list);
}

// PyTorch's own fallback is no op of the project's.
TORCH_LIBRARY_IMPL(optionals, Autograd, m) {
  m.impl("reference", torch::autograd::autogradNotImplementedFallback());
}
