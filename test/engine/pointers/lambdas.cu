// Launches inside lambdas and dispatch macros, packs, and lambdas that a kernel runs.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

template <class scalar_t>
__global__ void typed_kernel(const scalar_t* x, scalar_t* y) {}

// CHECK-DAG: dispatch_unchecked: violated missing-check
static void dispatch_unchecked(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "typed", ([&] {
    typed_kernel<scalar_t><<<1, 1, 0, current_stream()>>>(x.data_ptr<scalar_t>(), y.data_ptr<scalar_t>());
  }));
}

// CHECK-DAG: dispatch_checked: verified work
static void dispatch_checked(Tensor x, Tensor y) {
  require_same(x, y);
  dispatch_unchecked(x, y);
}

// CHECK-DAG: captured_by_reference: violated incomplete-check(late)
static void captured_by_reference(Tensor x, Tensor y, Tensor late) {
  require_same(x, y);
  const auto work = [&] { run(x, y); };
  y = late;
  work();
}

// CHECK-DAG: captured_by_value: verified work
static void captured_by_value(Tensor x, Tensor y, Tensor late) {
  require_same(x, y);
  const auto work = [=] { run(x, y); };
  y = late;
  work();
}

// CHECK-DAG: lambda_never_called: verified
static void lambda_never_called(Tensor x, Tensor y) {
  [[maybe_unused]] const auto work = [&] { run(x, y); };
}

template <class... Args>
__global__ void variadic_kernel(Args... args) {}

template <class... Args>
static void forward_to_kernel(Args&&... args) {
  variadic_kernel<<<1, 1, 0, current_stream()>>>(std::forward<Args>(args)...);
}

template <class... Rest>
static void run_pack(const Tensor& first, const Rest&... rest) {
  const CUDAGuard guard(first.device());
  forward_to_kernel(first.numel(), first.data_ptr(), rest.data_ptr()...);
}

// CHECK-DAG: pack_checked: verified work
static void pack_checked(Tensor x, Tensor y) {
  require_same(x, y);
  run_pack(x, y, y);
}

// CHECK-DAG: pack_forgets_the_last: violated incomplete-check(last)
static void pack_forgets_the_last(Tensor x, Tensor y, Tensor last) {
  require_same(x, y);
  run_pack(x, y, last);
}

// CHECK-DAG: device_lambda_unchecked: violated missing-check
static void device_lambda_unchecked(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  float* to = x.data_ptr<float>();
  const float* from = y.data_ptr<float>();
  forward_to_kernel([=] __device__(int i) { to[i] = from[i]; });
}

// CHECK-DAG: device_lambda_checked: verified work
static void device_lambda_checked(Tensor x, Tensor y) {
  require_same(x, y);
  device_lambda_unchecked(x, y);
}

PYBIND11_MODULE(pointers_lambdas, m) {
  m.def("dispatch_unchecked", &dispatch_unchecked);
  m.def("dispatch_checked", &dispatch_checked);
  m.def("captured_by_reference", &captured_by_reference);
  m.def("captured_by_value", &captured_by_value);
  m.def("lambda_never_called", &lambda_never_called);
  m.def("pack_checked", &pack_checked);
  m.def("pack_forgets_the_last", &pack_forgets_the_last);
  m.def("device_lambda_unchecked", &device_lambda_unchecked);
  m.def("device_lambda_checked", &device_lambda_checked);
}
