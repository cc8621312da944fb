// A CUDA device without an index is the one that is current at the allocation.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: allocated_under_the_guard: verified work
static void allocated_under_the_guard(Tensor x) {
  const CUDAGuard guard(x.device());
  launch(x.data_ptr(), at::empty({4}, at::kCUDA).data_ptr());
  launch(x.data_ptr(), at::empty({4}, at::device({at::kCUDA, -1})).data_ptr());
}

// CHECK-DAG: options_made_before_the_guard: verified work
static void options_made_before_the_guard(Tensor x) {
  const auto options = at::TensorOptions().device(at::kCUDA);
  const CUDAGuard guard(x.device());
  const Tensor scratch = at::empty({4}, options);
  launch(x.data_ptr(), scratch.data_ptr());
}

// CHECK-DAG: moved_under_the_guard: verified work
static void moved_under_the_guard(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  const Tensor moved = y.to(at::kCUDA);
  launch(x.data_ptr(), moved.data_ptr());
}

// CHECK-DAG: allocated_under_another_guard: violated missing-check
static void allocated_under_another_guard(Tensor x, Tensor y) {
  Tensor scratch;
  {
    const CUDAGuard guard(y.device());
    scratch = at::empty({4}, at::kCUDA);
  }
  run(x, scratch);
}

PYBIND11_MODULE(derived_current_device, m) {
  m.def("allocated_under_the_guard", &allocated_under_the_guard);
  m.def("options_made_before_the_guard", &options_made_before_the_guard);
  m.def("moved_under_the_guard", &moved_under_the_guard);
  m.def("allocated_under_another_guard", &allocated_under_another_guard);
}
