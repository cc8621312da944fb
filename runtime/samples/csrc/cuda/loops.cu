// The ops that are loops over elements, on a GPU.

#include <ATen/Context.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>
#include <samedev/torch.h>
#include <torch/library.h>

#include "../ops/foreach.h"
#include "../ops/gather_scatter.h"
#include "../ops/masked_logaddexp.h"
#include "../ops/special.h"
#include "../ops/trace.h"

namespace samples {
namespace {

template <class Body>
__global__ void loop_kernel(int64_t count, const Body body) {
  const int64_t first = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const int64_t step = int64_t{gridDim.x} * blockDim.x;
  for (int64_t i = first; i < count; i += step) {
    body(i);
  }
}

struct CudaLoop {
  // Runs on the current device, which each op's guard has set.
  template <class Body>
  static void run(int64_t count, const Body& body) {
    // A launch without blocks is an error.
    if (count == 0) {
      return;
    }
    constexpr int threads = 256;
    constexpr int64_t max_blocks = 65536;
    const auto blocks =
        static_cast<unsigned>(std::min((count - 1) / threads + 1, max_blocks));
    const auto stream = c10::cuda::getCurrentCUDAStream();
    loop_kernel<<<blocks, threads, 0, stream>>>(count, body);
    C10_CUDA_KERNEL_LAUNCH_CHECK();
  }
};

at::Tensor
gather_cuda(const at::Tensor& self, int64_t dim, const at::Tensor& index) {
  SAMEDEV_GUARD(self, index);
  return gather<CudaLoop>(self, dim, index);
}

at::Tensor& scatter_cuda(
    at::Tensor& self,
    int64_t dim,
    const at::Tensor& index,
    const at::Tensor& src,
    std::string_view reduce) {
  SAMEDEV_GUARD(self, index, src);
  // The order of the atomic updates varies, and with it the rounding.
  at::globalContext().alertNotDeterministic("samedev_samples::scatter_");
  scatter<CudaLoop>(self, dim, index, src, reduce);
  return self;
}

at::Tensor masked_logaddexp_cuda(
    const at::Tensor& self,
    const at::Tensor& other,
    const std::optional<at::Tensor>& self_mask,
    const std::optional<at::Tensor>& other_mask) {
  SAMEDEV_GUARD(self, other, self_mask, other_mask);
  return masked_logaddexp<CudaLoop>(self, other, self_mask, other_mask);
}

std::vector<at::Tensor> foreach_add_cuda(
    at::TensorList self,
    at::TensorList other,
    const at::Scalar& alpha) {
  SAMEDEV_GUARD(self, other);
  return foreach_add<CudaLoop>(self, other, alpha);
}

std::vector<at::Tensor> foreach_add_tensor_cuda(
    at::TensorList self,
    const at::Tensor& other,
    const at::Scalar& alpha) {
  SAMEDEV_GUARD(self, samedev::allow_cpu_scalar(other));
  return foreach_add_tensor<CudaLoop>(self, other, alpha);
}

std::vector<at::Tensor> foreach_addcmul_cuda(
    at::TensorList self,
    at::TensorList tensor1,
    at::TensorList tensor2,
    const at::Scalar& value) {
  SAMEDEV_GUARD(self, tensor1, tensor2);
  return foreach_addcmul<CudaLoop>(self, tensor1, tensor2, value);
}

at::Tensor trace_cuda(const at::Tensor& self) {
  SAMEDEV_GUARD(self);
  return trace<CudaLoop>(self);
}

at::Tensor i0_cuda(const at::Tensor& self) {
  SAMEDEV_GUARD(self);
  return evaluate<CudaLoop, Bessel<0>>(self);
}

at::Tensor i1_cuda(const at::Tensor& self) {
  SAMEDEV_GUARD(self);
  return evaluate<CudaLoop, Bessel<1>>(self);
}

at::Tensor entr_cuda(const at::Tensor& self) {
  SAMEDEV_GUARD(self);
  return evaluate<CudaLoop, Entropy>(self);
}

} // namespace

TORCH_LIBRARY_IMPL(samedev_samples, CUDA, m) {
  m.impl("gather", &gather_cuda);
  m.impl("scatter_", &scatter_cuda);
  m.impl("masked_logaddexp", &masked_logaddexp_cuda);
  m.impl("foreach_add", &foreach_add_cuda);
  m.impl("foreach_add_tensor", &foreach_add_tensor_cuda);
  m.impl("foreach_addcmul", &foreach_addcmul_cuda);
  m.impl("trace", &trace_cuda);
  m.impl("i0", &i0_cuda);
  m.impl("i1", &i1_cuda);
  m.impl("entr", &entr_cuda);
}

} // namespace samples
