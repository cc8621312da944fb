// A project's own guard classes, and the calls that set the device directly.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

class ScopedDevice {
 public:
  explicit ScopedDevice(int index) {
    C10_CUDA_CHECK(cudaGetDevice(&previous_));
    if (index != previous_) C10_CUDA_CHECK(cudaSetDevice(index));
  }
  ~ScopedDevice() { cudaSetDevice(previous_); }

 private:
  int previous_;
};

// CHECK-DAG: own_guard: verified work
static void own_guard(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  const ScopedDevice guard(x.get_device());
  launch_beside(x);
}

// CHECK-DAG: own_guard_has_ended: violated missing-guard
static void own_guard_has_ended(Tensor x) {
  { const ScopedDevice guard(x.get_device()); }
  launch(x.data_ptr());
}

struct TensorScope {
  explicit TensorScope(const Tensor& t) : guard(t.device()) {}
  CUDAGuard guard;
};

// CHECK-DAG: guard_as_a_member: verified work
static void guard_as_a_member(Tensor x) {
  const TensorScope scope(x);
  launch(x.data_ptr());
}

// CHECK-DAG: member_guard_has_ended: violated missing-guard
static void member_guard_has_ended(Tensor x) {
  { const TensorScope scope(x); }
  launch(x.data_ptr());
}

struct GuardInNameOnly {
  explicit GuardInNameOnly(const Tensor& t) { const CUDAGuard guard(t.device()); }
};

// CHECK-DAG: guard_local_to_the_constructor: violated missing-guard
static void guard_local_to_the_constructor(Tensor x) {
  const GuardInNameOnly guard(x);
  launch(x.data_ptr());
}

// CHECK-DAG: set_and_restored: verified work
static void set_and_restored(Tensor x, Tensor y, Tensor z) {
  TORCH_CHECK(x.is_cuda() && y.is_cuda() && z.is_cuda());
  const auto previous = c10::cuda::current_device();
  cudaSetDevice(x.get_device());
  launch_beside(x);
  c10::cuda::MaybeSetDevice(y.get_device());
  launch(y.data_ptr());
  c10::cuda::set_device(z.get_device());
  launch(z.data_ptr());
  cudaSetDevice(previous);
}

// CHECK-DAG: restored_too_early: violated missing-guard
static void restored_too_early(Tensor x) {
  const auto previous = c10::cuda::ExchangeDevice(x.get_device());
  c10::cuda::SetDevice(previous);
  launch(x.data_ptr());
}

// CHECK-DAG: set_away_under_a_guard: violated missing-guard
static void set_away_under_a_guard(Tensor x) {
  const CUDAGuard guard(x.device());
  cudaSetDevice(0);
  launch(x.data_ptr());
}

// CHECK-DAG: compared_with_the_current_device: verified work
static void compared_with_the_current_device(Tensor x) {
  TORCH_CHECK(x.get_device() == at::cuda::current_device());
  launch(x.data_ptr());
}

// CHECK-DAG: current_device_only_read: violated missing-guard
static void current_device_only_read(Tensor x) {
  int current;
  cudaGetDevice(&current);
  launch(x.data_ptr());
}

PYBIND11_MODULE(guards_own_guards, m) {
  m.def("own_guard", &own_guard);
  m.def("own_guard_has_ended", &own_guard_has_ended);
  m.def("guard_as_a_member", &guard_as_a_member);
  m.def("member_guard_has_ended", &member_guard_has_ended);
  m.def("guard_local_to_the_constructor", &guard_local_to_the_constructor);
  m.def("set_and_restored", &set_and_restored);
  m.def("restored_too_early", &restored_too_early);
  m.def("set_away_under_a_guard", &set_away_under_a_guard);
  m.def("compared_with_the_current_device", &compared_with_the_current_device);
  m.def("current_device_only_read", &current_device_only_read);
}
