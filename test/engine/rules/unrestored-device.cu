// Ops that set the current device, with and without putting it back.
// RUN: %lint_all %s | %check_verdicts %s
// RUN: %exit 1 %samedev check %standins --select unrestored-device %s | FileCheck --check-prefix=TEXT %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/util/ScopeExit.h>
#include <memory>
#include <thread>
#include "../Inputs/launch.h"

// CHECK-DAG: device_set_and_left: violated unrestored-device
static void device_set_and_left(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  cudaSetDevice(x.get_device());
  launch_beside(x);
}
// TEXT: unrestored-device.cu:[[@LINE-3]]:3: error: the device that 'cudaSetDevice' sets is not restored in op 'device_set_and_left' [samedev-unrestored-device]
// TEXT: note: 'device_set_and_left' is registered here

static int gpu_of(const Tensor& x) {
  TORCH_CHECK(x.is_cuda());
  return x.get_device();
}

// CHECK-DAG: c10_device_set_and_left: violated unrestored-device
static void c10_device_set_and_left(Tensor x) {
  c10::cuda::set_device(gpu_of(x));
  launch_beside(x);
}

// CHECK-DAG: maybe_set_and_left: violated unrestored-device
static void maybe_set_and_left(Tensor x) {
  C10_CUDA_CHECK(c10::cuda::MaybeSetDevice(gpu_of(x)));
  launch_beside(x);
}

// CHECK-DAG: saved_and_restored: verified work
static void saved_and_restored(Tensor x) {
  int before;
  cudaGetDevice(&before);
  cudaSetDevice(gpu_of(x));
  launch_beside(x);
  cudaSetDevice(before);
}

// CHECK-DAG: exchanged_and_restored: verified work
static void exchanged_and_restored(Tensor x) {
  const auto before = c10::cuda::ExchangeDevice(gpu_of(x));
  launch_beside(x);
  c10::cuda::set_device(before);
}

// CHECK-DAG: switched_only_if_different: verified work
static void switched_only_if_different(Tensor x) {
  const int before = c10::cuda::current_device();
  const bool switches = before != gpu_of(x);
  if (switches) C10_CUDA_CHECK(cudaSetDevice(x.get_device()));
  launch_beside(x);
  if (switches) C10_CUDA_CHECK(cudaSetDevice(before));
}

// CHECK-DAG: saved_too_late: violated unrestored-device
static void saved_too_late(Tensor x) {
  cudaSetDevice(gpu_of(x));
  const int before = c10::cuda::current_device();
  launch_beside(x);
  cudaSetDevice(before);
}

// CHECK-DAG: reset_to_gpu_zero: violated unrestored-device
static void reset_to_gpu_zero(Tensor x) {
  cudaSetDevice(gpu_of(x));
  launch_beside(x);
  cudaSetDevice(0);
}

// CHECK-DAG: early_return_skips_the_restore: violated unrestored-device
static void early_return_skips_the_restore(Tensor x) {
  const int before = c10::cuda::current_device();
  cudaSetDevice(gpu_of(x));
  if (x.numel() == 0) return;
  launch_beside(x);
  cudaSetDevice(before);
}

// CHECK-DAG: early_return_before_the_switch: verified work
static void early_return_before_the_switch(Tensor x) {
  if (x.numel() == 0) return;
  const int before = c10::cuda::current_device();
  cudaSetDevice(gpu_of(x));
  launch_beside(x);
  cudaSetDevice(before);
}

// CHECK-DAG: restored_at_a_label: verified work
static void restored_at_a_label(Tensor x) {
  const int before = c10::cuda::current_device();
  cudaSetDevice(gpu_of(x));
  if (x.numel() == 0) goto done;
  launch_beside(x);
done:
  cudaSetDevice(before);
}

// A failed call has changed nothing.
// CHECK-DAG: returns_if_the_switch_fails: verified work
static int64_t returns_if_the_switch_fails(Tensor x) {
  int before = 0;
  if (cudaGetDevice(&before) != cudaSuccess) return 1;
  const cudaError_t status = cudaSetDevice(gpu_of(x));
  if (status != cudaSuccess) return status;
  launch_beside(x);
  return cudaSetDevice(before);
}

// An op that throws does not return.
// CHECK-DAG: launch_check_before_the_restore: verified work
static void launch_check_before_the_restore(Tensor x) {
  const int before = c10::cuda::current_device();
  cudaSetDevice(gpu_of(x));
  launch_beside(x);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  cudaSetDevice(before);
}

class RestoringSwitch {
 public:
  explicit RestoringSwitch(int device) {
    int current;
    cudaGetDevice(&current);
    if (current == device) return;
    before_ = current;
    cudaSetDevice(device);
  }
  ~RestoringSwitch() {
    if (before_ != -1) cudaSetDevice(before_);
  }
 private:
  int before_ = -1;
};

// CHECK-DAG: own_guard_restores: verified work
static void own_guard_restores(Tensor x) {
  const RestoringSwitch guard(gpu_of(x));
  if (x.numel() == 0) return;
  launch_beside(x);
}

// CHECK-DAG: own_guard_in_a_unique_ptr: verified work
static void own_guard_in_a_unique_ptr(Tensor x) {
  const auto guard = std::make_unique<RestoringSwitch>(gpu_of(x));
  launch_beside(x);
}

// CHECK-DAG: own_guard_in_an_optional: verified work
static void own_guard_in_an_optional(Tensor x) {
  std::optional<RestoringSwitch> guard;
  guard.emplace(gpu_of(x));
  launch_beside(x);
}

// CHECK-DAG: guard_in_a_shared_ptr: verified work
static void guard_in_a_shared_ptr(Tensor x) {
  const auto guard = std::make_shared<CUDAGuard>(x.device());
  launch_beside(x);
}

// CHECK-DAG: guard_newed_and_deleted: verified work
static void guard_newed_and_deleted(Tensor x) {
  const auto* guard = new CUDAGuard(x.device());
  launch_beside(x);
  delete guard;
}

// CHECK-DAG: guard_newed_and_leaked: violated unrestored-device
static void guard_newed_and_leaked(Tensor x) {
  new CUDAGuard(x.device());
  launch_beside(x);
}

struct OneWaySwitch {
  explicit OneWaySwitch(int device) { cudaSetDevice(device); }
};
// CHECK-DAG: own_guard_without_a_destructor: violated unrestored-device
static void own_guard_without_a_destructor(Tensor x) {
  const OneWaySwitch guard(gpu_of(x));
  launch_beside(x);
}

template <class Action>
struct RunsAtScopeExit {
  Action action;
  ~RunsAtScopeExit() { action(); }
};
// CHECK-DAG: restored_by_a_scope_exit: verified work
static void restored_by_a_scope_exit(Tensor x) {
  const int before = c10::cuda::current_device();
  const auto restore = [&] { cudaSetDevice(before); };
  const RunsAtScopeExit<decltype(restore)> at_exit{restore};
  cudaSetDevice(gpu_of(x));
  launch_beside(x);
}

// CHECK-DAG: restored_by_c10s_scope_exit: verified work
static void restored_by_c10s_scope_exit(Tensor x) {
  const int before = c10::cuda::current_device();
  const auto at_exit = c10::make_scope_exit([&] { cudaSetDevice(before); });
  cudaSetDevice(gpu_of(x));
  launch_beside(x);
}

// A guard restores the device that it found, whatever was set since.
// CHECK-DAG: set_under_a_guard: verified work
static void set_under_a_guard(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  cudaSetDevice(gpu_of(y));
  launch_beside(y);
}

// CHECK-DAG: set_before_a_guard: violated unrestored-device
static void set_before_a_guard(Tensor x) {
  cudaSetDevice(gpu_of(x));
  run(x);
}

// CHECK-DAG: set_to_what_is_current: verified work
static void set_to_what_is_current(Tensor x) {
  cudaSetDevice(c10::cuda::current_device());
  run(x);
}

// CHECK-DAG: shards_visited_and_left: violated unrestored-device
static void shards_visited_and_left(std::vector<Tensor> shards) {
  for (const Tensor& shard : shards) {
    cudaSetDevice(gpu_of(shard));
    launch_beside(shard);
  }
}

// CHECK-DAG: restored_after_all_shards: verified work
static void restored_after_all_shards(std::vector<Tensor> shards) {
  const int before = c10::cuda::current_device();
  for (const Tensor& shard : shards) {
    cudaSetDevice(gpu_of(shard));
    launch_beside(shard);
  }
  cudaSetDevice(before);
}

// CHECK-DAG: restored_after_each_shard: verified work
static void restored_after_each_shard(std::vector<Tensor> shards) {
  for (const Tensor& shard : shards) {
    const int before = c10::cuda::current_device();
    cudaSetDevice(gpu_of(shard));
    launch_beside(shard);
    cudaSetDevice(before);
  }
}

// CHECK-DAG: own_guard_for_each_shard: verified work
static void own_guard_for_each_shard(std::vector<Tensor> shards) {
  for (const Tensor& shard : shards) {
    const RestoringSwitch guard(gpu_of(shard));
    launch_beside(shard);
  }
}

// CHECK-DAG: one_guard_moved_over_all_devices: verified work
static void one_guard_moved_over_all_devices(Tensor x) {
  at::cuda::OptionalCUDAGuard guard;
  for (int device = 0; device < c10::cuda::device_count(); ++device) {
    guard.set_index(device);
    cudaDeviceSynchronize();
  }
  run(x);
}

// CHECK-DAG: op_that_selects_a_device: verified
static void op_that_selects_a_device(int64_t index) { C10_CUDA_CHECK(cudaSetDevice(index)); }

// CHECK-DAG: set_to_a_number_from_python: violated missing-guard unrestored-device
static void set_to_a_number_from_python(Tensor x, int64_t index) {
  cudaSetDevice(index);
  launch_beside(x);
}

// CHECK-DAG: restored_on_both_ways_out: verified work
static bool restored_on_both_ways_out(Tensor x) {
  const int before = c10::cuda::current_device();
  cudaSetDevice(gpu_of(x));
  try {
    launch_beside(x);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  } catch (const std::exception&) {
    cudaSetDevice(before);
    return false;
  }
  cudaSetDevice(before);
  return true;
}

// The thread has a current device of its own.
// CHECK-DAG: set_in_another_thread: verified work
static void set_in_another_thread(Tensor x) {
  const int device = gpu_of(x);
  std::thread worker([&] {
    cudaSetDevice(device);
    launch_beside(x);
  });
  worker.join();
}

// CHECK-DAG: restored_only_if_it_changed: verified work
static void restored_only_if_it_changed(std::vector<Tensor> shards) {
  const int before = c10::cuda::current_device();
  for (const Tensor& shard : shards) {
    cudaSetDevice(gpu_of(shard));
    launch_beside(shard);
  }
  if (c10::cuda::current_device() != before) cudaSetDevice(before);
}

// CHECK-DAG: guard_handed_to_a_unique_ptr: verified work
static void guard_handed_to_a_unique_ptr(Tensor x) {
  std::unique_ptr<CUDAGuard> guard;
  guard.reset(new CUDAGuard(x.device()));
  launch_beside(x);
}

PYBIND11_MODULE(rule_unrestored_device, m) {
  m.def("device_set_and_left", &device_set_and_left);
  m.def("c10_device_set_and_left", &c10_device_set_and_left);
  m.def("maybe_set_and_left", &maybe_set_and_left);
  m.def("saved_and_restored", &saved_and_restored);
  m.def("exchanged_and_restored", &exchanged_and_restored);
  m.def("switched_only_if_different", &switched_only_if_different);
  m.def("saved_too_late", &saved_too_late);
  m.def("reset_to_gpu_zero", &reset_to_gpu_zero);
  m.def("early_return_skips_the_restore", &early_return_skips_the_restore);
  m.def("early_return_before_the_switch", &early_return_before_the_switch);
  m.def("restored_at_a_label", &restored_at_a_label);
  m.def("returns_if_the_switch_fails", &returns_if_the_switch_fails);
  m.def("launch_check_before_the_restore", &launch_check_before_the_restore);
  m.def("own_guard_restores", &own_guard_restores);
  m.def("own_guard_in_a_unique_ptr", &own_guard_in_a_unique_ptr);
  m.def("own_guard_in_an_optional", &own_guard_in_an_optional);
  m.def("guard_in_a_shared_ptr", &guard_in_a_shared_ptr);
  m.def("guard_newed_and_deleted", &guard_newed_and_deleted);
  m.def("guard_newed_and_leaked", &guard_newed_and_leaked);
  m.def("own_guard_without_a_destructor", &own_guard_without_a_destructor);
  m.def("restored_by_a_scope_exit", &restored_by_a_scope_exit);
  m.def("restored_by_c10s_scope_exit", &restored_by_c10s_scope_exit);
  m.def("set_under_a_guard", &set_under_a_guard);
  m.def("set_before_a_guard", &set_before_a_guard);
  m.def("set_to_what_is_current", &set_to_what_is_current);
  m.def("shards_visited_and_left", &shards_visited_and_left);
  m.def("restored_after_all_shards", &restored_after_all_shards);
  m.def("restored_after_each_shard", &restored_after_each_shard);
  m.def("own_guard_for_each_shard", &own_guard_for_each_shard);
  m.def("one_guard_moved_over_all_devices", &one_guard_moved_over_all_devices);
  m.def("op_that_selects_a_device", &op_that_selects_a_device);
  m.def("set_to_a_number_from_python", &set_to_a_number_from_python);
  m.def("restored_on_both_ways_out", &restored_on_both_ways_out);
  m.def("set_in_another_thread", &set_in_another_thread);
  m.def("restored_only_if_it_changed", &restored_only_if_it_changed);
  m.def("guard_handed_to_a_unique_ptr", &guard_handed_to_a_unique_ptr);
}
