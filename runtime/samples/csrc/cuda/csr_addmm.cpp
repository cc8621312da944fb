// csr_addmm on a GPU, through cuSPARSE.

#include "../ops/csr_addmm.h"

#include <ATen/Dispatch.h>
#include <ATen/cuda/CUDAContextLight.h>
#include <ATen/cuda/CUDADataType.h>
#include <ATen/cuda/Exceptions.h>
#include <cusparse.h>
#include <samedev/torch.h>
#include <torch/library.h>

#include <algorithm>
#include <memory>

namespace samples {
namespace {

struct Destroy {
  void operator()(cusparseConstSpMatDescr_t matrix) const {
    cusparseDestroySpMat(matrix);
  }
  void operator()(cusparseConstDnMatDescr_t matrix) const {
    cusparseDestroyDnMat(matrix);
  }
};

template <class Descriptor>
using Owned = std::unique_ptr<Descriptor, Destroy>;

Owned<const cusparseSpMatDescr>
describe_sparse(const Csr& csr, int64_t width, cudaDataType type) {
  const auto index_type = csr.columns.scalar_type() == at::kInt
      ? CUSPARSE_INDEX_32I
      : CUSPARSE_INDEX_64I;
  cusparseConstSpMatDescr_t matrix = nullptr;
  TORCH_CUDASPARSE_CHECK(cusparseCreateConstCsr(
      &matrix,
      csr.row_starts.numel() - 1,
      width,
      csr.values.numel(),
      csr.row_starts.const_data_ptr(),
      csr.columns.const_data_ptr(),
      csr.values.const_data_ptr(),
      index_type,
      index_type,
      CUSPARSE_INDEX_BASE_ZERO,
      type));
  return Owned<const cusparseSpMatDescr>(matrix);
}

Owned<cusparseDnMatDescr> describe_dense(
    const at::Tensor& dense,
    cudaDataType type) {
  // The stride of a single row can be anything.
  const int64_t leading = dense.size(0) == 1 ? dense.size(1) : dense.stride(0);
  cusparseDnMatDescr_t matrix = nullptr;
  TORCH_CUDASPARSE_CHECK(cusparseCreateDnMat(
      &matrix,
      dense.size(0),
      dense.size(1),
      leading,
      dense.data_ptr(),
      type,
      CUSPARSE_ORDER_ROW));
  return Owned<cusparseDnMatDescr>(matrix);
}

struct Cusparse {
  static void add_product(
      const at::Tensor& out,
      const at::Scalar& alpha,
      const Csr& csr,
      const at::Tensor& dense) {
    // Before CUDA 13.2, too many columns can overflow cuSPARSE's grid of
    // blocks, and it then computes nothing and reports no error.
    constexpr int64_t most_columns = 32768;
    AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(out.scalar_type(), "csr_addmm", [&] {
      for (int64_t first = 0; first < out.size(1); first += most_columns) {
        const int64_t count = std::min(most_columns, out.size(1) - first);
        spmm(
            out.narrow(1, first, count),
            alpha.to<scalar_t>(),
            csr,
            dense.narrow(1, first, count));
      }
    });
  }

  template <class T>
  static void spmm(
      const at::Tensor& out,
      T alpha,
      const Csr& csr,
      const at::Tensor& dense) {
    const cudaDataType type = at::cuda::getCudaDataType<T>();
    const auto a = describe_sparse(csr, dense.size(0), type);
    const auto b = describe_dense(dense, type);
    const auto c = describe_dense(out, type);
    const T beta = 1;
    constexpr auto as_is = CUSPARSE_OPERATION_NON_TRANSPOSE;
    // The algorithm that is meant for row-major matrices.
    constexpr auto algorithm = CUSPARSE_SPMM_CSR_ALG2;
    // The handle is that of the current device, and carries the current stream.
    const auto handle = at::cuda::getCurrentCUDASparseHandle();

    size_t bytes = 0;
    TORCH_CUDASPARSE_CHECK(cusparseSpMM_bufferSize(
        handle,
        as_is,
        as_is,
        &alpha,
        a.get(),
        b.get(),
        &beta,
        c.get(),
        type,
        algorithm,
        &bytes));
    const auto scratch = out.new_empty(
        {static_cast<int64_t>(bytes)}, out.options().dtype(at::kByte));
    TORCH_CUDASPARSE_CHECK(cusparseSpMM(
        handle,
        as_is,
        as_is,
        &alpha,
        a.get(),
        b.get(),
        &beta,
        c.get(),
        type,
        algorithm,
        scratch.mutable_data_ptr()));
  }
};

at::Tensor csr_addmm_cuda(
    const at::Tensor& self,
    const at::Tensor& mat1,
    const at::Tensor& mat2,
    const at::Scalar& beta,
    const at::Scalar& alpha) {
  SAMEDEV_GUARD(self, mat1, mat2);
  return csr_addmm<Cusparse>(self, mat1, mat2, beta, alpha);
}

} // namespace

TORCH_LIBRARY_IMPL(samedev_samples, SparseCsrCUDA, m) {
  m.impl("csr_addmm", &csr_addmm_cuda);
}

} // namespace samples
