// One op whose same-device check is complete, and one that forgets a tensor.

#include <ATen/ATen.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <samedev/torch.h>

#include "ops.h"

namespace {

constexpr int threads = 256;

unsigned blocks_for(int64_t count) {
  return static_cast<unsigned>(count / threads + 1);
}

__device__ int64_t element_index() {
  return static_cast<int64_t>(blockIdx.x) * blockDim.x + threadIdx.x;
}

__global__ void affine_kernel(
    const float* input,
    const float* weight,
    const float* bias,
    float* out,
    int64_t count) {
  const int64_t i = element_index();
  if (i < count) {
    out[i] = input[i] * weight[i] + (bias != nullptr ? bias[i] : 0.0f);
  }
}

__global__ void blend_kernel(
    const float* start,
    const float* end,
    const float* mix,
    float* out,
    int64_t count) {
  const int64_t i = element_index();
  if (i < count) {
    out[i] = start[i] + mix[i] * (end[i] - start[i]);
  }
}

const float* elements(const at::Tensor& tensor, const at::Tensor& out) {
  TORCH_CHECK(tensor.sizes() == out.sizes(), "all shapes must be equal");
  TORCH_CHECK(tensor.is_contiguous(), "all tensors must be contiguous");
  return tensor.const_data_ptr<float>();
}

} // namespace

at::Tensor affine(
    const at::Tensor& input,
    const at::Tensor& weight,
    const std::optional<at::Tensor>& bias) {
  SAMEDEV_CHECK(input, weight, bias);
  const c10::cuda::CUDAGuard guard(input.device());
  const auto stream = c10::cuda::getCurrentCUDAStream();

  auto out = at::empty_like(input);
  affine_kernel<<<blocks_for(out.numel()), threads, 0, stream>>>(
      elements(input, out),
      elements(weight, out),
      bias ? elements(*bias, out) : nullptr,
      out.data_ptr<float>(),
      out.numel());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return out;
}

at::Tensor
blend(const at::Tensor& start, const at::Tensor& end, const at::Tensor& mix) {
  // `mix` is missing here, which no test on a single GPU can reveal.
  SAMEDEV_CHECK(start, end);
  const c10::cuda::CUDAGuard guard(start.device());
  const auto stream = c10::cuda::getCurrentCUDAStream();

  auto out = at::empty_like(start);
  blend_kernel<<<blocks_for(out.numel()), threads, 0, stream>>>(
      elements(start, out),
      elements(end, out),
      elements(mix, out),
      out.data_ptr<float>(),
      out.numel());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return out;
}
