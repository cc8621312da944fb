// The one-line checks in an extension that may use the stable ABI alone.
// RUN: %verdicts %samedev check --strict %real %s | %check_verdicts %s
#define TORCH_TARGET_VERSION 0x020a000000000000
#include <cuda_runtime.h>
#include <samedev/torch.h>
#include <torch/csrc/stable/library.h>

using torch::stable::Tensor;

__global__ void kernel(const void* a, const void* b);

static void launch_pair(const Tensor& a, const Tensor& b) {
  void* stream = nullptr;
  TORCH_ERROR_CODE_CHECK(aoti_torch_get_current_cuda_stream(-1, &stream));
  kernel<<<1, 1, 0, static_cast<cudaStream_t>(stream)>>>(a.data_ptr(), b.data_ptr());
}

// CHECK-DAG: one_line::guarded: verified work
static void guarded(Tensor a, std::optional<Tensor> b) {
  SAMEDEV_GUARD(a, b);
  launch_pair(a, b ? *b : a);
}

// CHECK-DAG: one_line::forgetful: violated incomplete-check(b)
static void forgetful(Tensor a, Tensor b) {
  SAMEDEV_GUARD(a);
  launch_pair(a, b);
}

// CHECK-DAG: one_line::only_checked: violated missing-guard
static void only_checked(Tensor a, Tensor b) {
  SAMEDEV_CHECK(a, b);
  launch_pair(a, b);
}

STABLE_TORCH_LIBRARY_IMPL(one_line, CUDA, m) {
  m.impl("guarded", TORCH_BOX(&guarded));
  m.impl("forgetful", TORCH_BOX(&forgetful));
  m.impl("only_checked", TORCH_BOX(&only_checked));
}
