// The ops that are loops over elements, on the CPU.

#include <samedev/torch.h>
#include <torch/library.h>

#include "../ops/foreach.h"
#include "../ops/gather_scatter.h"
#include "../ops/masked_logaddexp.h"
#include "../ops/special.h"
#include "../ops/trace.h"

namespace samples {
namespace {

struct CpuLoop {
  // Stays on one thread, which scatter_ relies on.
  template <class Body>
  static void run(int64_t count, const Body& body) {
    for (int64_t i = 0; i < count; ++i) {
      body(i);
    }
  }
};

at::Tensor
gather_cpu(const at::Tensor& self, int64_t dim, const at::Tensor& index) {
  SAMEDEV_CHECK(self, index);
  return gather<CpuLoop>(self, dim, index);
}

at::Tensor& scatter_cpu(
    at::Tensor& self,
    int64_t dim,
    const at::Tensor& index,
    const at::Tensor& src,
    std::string_view reduce) {
  SAMEDEV_CHECK(self, index, src);
  scatter<CpuLoop>(self, dim, index, src, reduce);
  return self;
}

at::Tensor masked_logaddexp_cpu(
    const at::Tensor& self,
    const at::Tensor& other,
    const std::optional<at::Tensor>& self_mask,
    const std::optional<at::Tensor>& other_mask) {
  SAMEDEV_CHECK(self, other, self_mask, other_mask);
  return masked_logaddexp<CpuLoop>(self, other, self_mask, other_mask);
}

std::vector<at::Tensor> foreach_add_cpu(
    at::TensorList self,
    at::TensorList other,
    const at::Scalar& alpha) {
  SAMEDEV_CHECK(self, other);
  return foreach_add<CpuLoop>(self, other, alpha);
}

std::vector<at::Tensor> foreach_add_tensor_cpu(
    at::TensorList self,
    const at::Tensor& other,
    const at::Scalar& alpha) {
  SAMEDEV_CHECK(self, other);
  return foreach_add_tensor<CpuLoop>(self, other, alpha);
}

std::vector<at::Tensor> foreach_addcmul_cpu(
    at::TensorList self,
    at::TensorList tensor1,
    at::TensorList tensor2,
    const at::Scalar& value) {
  SAMEDEV_CHECK(self, tensor1, tensor2);
  return foreach_addcmul<CpuLoop>(self, tensor1, tensor2, value);
}

at::Tensor trace_cpu(const at::Tensor& self) {
  SAMEDEV_CHECK(self);
  return trace<CpuLoop>(self);
}

at::Tensor i0_cpu(const at::Tensor& self) {
  SAMEDEV_CHECK(self);
  return evaluate<CpuLoop, Bessel<0>>(self);
}

at::Tensor i1_cpu(const at::Tensor& self) {
  SAMEDEV_CHECK(self);
  return evaluate<CpuLoop, Bessel<1>>(self);
}

at::Tensor entr_cpu(const at::Tensor& self) {
  SAMEDEV_CHECK(self);
  return evaluate<CpuLoop, Entropy>(self);
}

} // namespace

TORCH_LIBRARY_IMPL(samedev_samples, CPU, m) {
  m.impl("gather", &gather_cpu);
  m.impl("scatter_", &scatter_cpu);
  m.impl("masked_logaddexp", &masked_logaddexp_cpu);
  m.impl("foreach_add", &foreach_add_cpu);
  m.impl("foreach_add_tensor", &foreach_add_tensor_cpu);
  m.impl("foreach_addcmul", &foreach_addcmul_cpu);
  m.impl("trace", &trace_cpu);
  m.impl("i0", &i0_cpu);
  m.impl("i1", &i1_cpu);
  m.impl("entr", &entr_cpu);
}

} // namespace samples
