// The stable ABI's tensor, with its own checks, guard and streams.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/csrc/stable/accelerator.h>
#include <torch/csrc/stable/library.h>
#include <torch/csrc/stable/ops.h>
#include <torch/csrc/stable/tensor.h>
#include "../Inputs/launch.h"

namespace stable = torch::stable;

static void stable_launch(const stable::Tensor& x, const void* other) {
  STD_TORCH_CHECK(x.is_cuda());
  void* stream = stable::accelerator::getCurrentStream(x.get_device_index()).nativeHandle();
  kernel<<<1, 1, 0, static_cast<cudaStream_t>(stream)>>>(x.const_data_ptr<float>(), other, nullptr);
}

static void all_checked(stable::Tensor x, std::optional<stable::Tensor> bias) {
  STD_TORCH_CHECK(!bias || bias->get_device_index() == x.get_device_index());
  const stable::accelerator::DeviceGuard guard(x.get_device_index());
  stable_launch(x, bias ? bias->mutable_data_ptr<float>() : nullptr);
  stable_launch(x, stable::empty_like(x).data_ptr());
}

static void forgets_bias(stable::Tensor x, stable::Tensor y, std::optional<stable::Tensor> bias) {
  STD_TORCH_CHECK(x.device() == y.device());
  const stable::accelerator::DeviceGuard guard(x.get_device_index());
  stable_launch(x, bias ? bias->data_ptr() : y.data_ptr());
}

static void like_the_other(stable::Tensor x, stable::Tensor y) {
  const stable::accelerator::DeviceGuard guard(x.get_device_index());
  stable_launch(x, stable::empty_like(y).data_ptr());
}

static void unguarded(stable::Tensor x) { stable_launch(x, nullptr); }

STABLE_TORCH_LIBRARY_IMPL(stable_tensors, CUDA, m) {
  // CHECK-DAG: stable_tensors::all_checked: verified work
  m.impl("all_checked", TORCH_BOX(&all_checked));
  // CHECK-DAG: stable_tensors::forgets_bias: violated incomplete-check(bias)
  m.impl("forgets_bias", TORCH_BOX(&forgets_bias));
  // CHECK-DAG: stable_tensors::like_the_other: violated missing-check
  m.impl("like_the_other", TORCH_BOX(&like_the_other));
  // CHECK-DAG: stable_tensors::unguarded: violated missing-guard
  m.impl("unguarded", TORCH_BOX(&unguarded));
}
