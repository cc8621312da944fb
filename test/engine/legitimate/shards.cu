// Each element of a list may have its own device, if every launch stays on one.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include "../Inputs/launch.h"

// CHECK-DAG: guard_per_element: verified work
static void guard_per_element(at::TensorList shards) {
  for (const Tensor& shard : shards) run(shard);
}

// CHECK-DAG: guard_on_the_first_element: violated missing-guard
static void guard_on_the_first_element(at::TensorList shards) {
  const CUDAGuard guard(shards[0].device());
  for (const Tensor& shard : shards) launch(shard.data_ptr());
}

// CHECK-DAG: one_guard_moved_along: verified work
static void one_guard_moved_along(std::vector<Tensor> shards) {
  at::cuda::OptionalCUDAGuard guard;
  for (size_t i = 0; i < shards.size(); ++i) {
    guard.set_device(shards[i].device());
    launch(shards[i].data_ptr());
  }
}

// CHECK-DAG: pairs_checked_in_the_loop: verified work
static void pairs_checked_in_the_loop(at::TensorList params, at::TensorList grads) {
  for (size_t i = 0; i < params.size(); ++i) {
    require_same(params[i], grads[i]);
    run(params[i], grads[i]);
  }
}

// CHECK-DAG: pairs_checked_beforehand: verified work
static void pairs_checked_beforehand(at::TensorList params, at::TensorList grads) {
  for (size_t i = 0; i < params.size(); ++i) require_same(params[i], grads[i]);
  for (size_t i = 0; i < params.size(); ++i) run(params[i], grads[i]);
}

// CHECK-DAG: pairs_unchecked: violated missing-check
static void pairs_unchecked(at::TensorList params, at::TensorList grads) {
  for (size_t i = 0; i < params.size(); ++i) run(params[i], grads[i]);
}

// CHECK-DAG: neighbours_meet: violated missing-check
static void neighbours_meet(at::TensorList shards) {
  for (size_t i = 1; i < shards.size(); ++i) run(shards[i], shards[i - 1]);
}

// CHECK-DAG: copy_for_each_shard: verified work
static void copy_for_each_shard(at::TensorList shards, Tensor scale) {
  for (const Tensor& shard : shards) run(shard, scale.to(shard.device()));
}

// CHECK-DAG: one_tensor_for_all_shards: violated missing-check
static void one_tensor_for_all_shards(at::TensorList shards, Tensor scale) {
  for (const Tensor& shard : shards) run(shard, scale);
}

PYBIND11_MODULE(legitimate_shards, m) {
  m.def("guard_per_element", &guard_per_element);
  m.def("guard_on_the_first_element", &guard_on_the_first_element);
  m.def("one_guard_moved_along", &one_guard_moved_along);
  m.def("pairs_checked_in_the_loop", &pairs_checked_in_the_loop);
  m.def("pairs_checked_beforehand", &pairs_checked_beforehand);
  m.def("pairs_unchecked", &pairs_unchecked);
  m.def("neighbours_meet", &neighbours_meet);
  m.def("copy_for_each_shard", &copy_for_each_shard);
  m.def("one_tensor_for_all_shards", &one_tensor_for_all_shards);
}
