// csr_addmm on the CPU, where it takes integers too.

#include "../ops/csr_addmm.h"

#include <ATen/Dispatch.h>
#include <samedev/torch.h>
#include <torch/library.h>

namespace samples {
namespace {

struct CpuSparse {
  static void add_product(
      const at::Tensor& out,
      const at::Scalar& alpha,
      const Csr& csr,
      const at::Tensor& dense) {
    const auto wide_starts = csr.row_starts.to(at::kLong);
    const auto wide_columns = csr.columns.to(at::kLong);
    const auto* starts = wide_starts.const_data_ptr<int64_t>();
    const auto* columns = wide_columns.const_data_ptr<int64_t>();
    const int64_t rows = out.size(0);
    const int64_t width = out.size(1);

    AT_DISPATCH_ALL_TYPES_AND_COMPLEX(out.scalar_type(), "csr_addmm", [&] {
      const auto scale = alpha.to<scalar_t>();
      const auto* values = csr.values.const_data_ptr<scalar_t>();
      const auto* from = dense.const_data_ptr<scalar_t>();
      auto* to = out.mutable_data_ptr<scalar_t>();
      for (int64_t row = 0; row < rows; ++row) {
        for (int64_t k = starts[row]; k < starts[row + 1]; ++k) {
          const scalar_t factor = scale * values[k];
          for (int64_t j = 0; j < width; ++j) {
            to[row * width + j] += factor * from[columns[k] * width + j];
          }
        }
      }
    });
  }
};

at::Tensor csr_addmm_cpu(
    const at::Tensor& self,
    const at::Tensor& mat1,
    const at::Tensor& mat2,
    const at::Scalar& beta,
    const at::Scalar& alpha) {
  SAMEDEV_CHECK(self, mat1, mat2);
  return csr_addmm<CpuSparse>(self, mat1, mat2, beta, alpha);
}

} // namespace

TORCH_LIBRARY_IMPL(samedev_samples, SparseCsrCPU, m) {
  m.impl("csr_addmm", &csr_addmm_cpu);
}

} // namespace samples
