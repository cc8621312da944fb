// The stable ABI registers boxed wrappers: TORCH_BOX's, or ones that unbox by hand.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/csrc/stable/accelerator.h>
#include <torch/csrc/stable/library.h>
#include <torch/csrc/stable/tensor.h>
#include "../Inputs/launch.h"

using StableTensor = torch::stable::Tensor;
namespace boxing = torch::stable::detail;

static void unchecked(const StableTensor& x, const StableTensor& y) {
  STD_TORCH_CHECK(x.is_cuda());
  const torch::stable::accelerator::DeviceGuard guard(x.get_device_index());
  launch(x.data_ptr(), y.data_ptr());
}

static void checked(const StableTensor& x, const StableTensor& y) {
  STD_TORCH_CHECK(x.device() == y.device());
  unchecked(x, y);
}

static void boxed_checked(StableIValue* stack, uint64_t, uint64_t) {
  checked(boxing::to<StableTensor>(stack[0]), boxing::to<StableTensor>(stack[1]));
}

static void boxed_unchecked(StableIValue* stack, uint64_t, uint64_t) {
  const auto x = boxing::to<StableTensor>(stack[0]);
  const auto y = boxing::to<StableTensor>(stack[1]);
  unchecked(x, y);
}

STABLE_TORCH_LIBRARY(abi, m) {
  m.def("box_right(Tensor x, Tensor y) -> ()");
  m.def("box_wrong(Tensor x, Tensor y) -> ()");
}

STABLE_TORCH_LIBRARY_FRAGMENT(abi, m) {
  m.def("by_hand_right(Tensor x, Tensor y) -> ()");
  m.def("by_hand_wrong(Tensor x, Tensor y) -> ()");
}

STABLE_TORCH_LIBRARY_IMPL(abi, CUDA, m) {
  // CHECK-DAG: abi::box_right: verified work
  m.impl("box_right", TORCH_BOX(&checked));
  // CHECK-DAG: abi::box_wrong: violated missing-check
  m.impl("box_wrong", TORCH_BOX(&unchecked));
  // CHECK-DAG: abi::by_hand_right: verified work
  m.impl("by_hand_right", &boxed_checked);
  // CHECK-DAG: abi::by_hand_wrong: violated missing-check
  m.impl("by_hand_wrong", &boxed_unchecked);
}
