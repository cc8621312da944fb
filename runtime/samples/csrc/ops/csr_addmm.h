// csr_addmm, which is beta * self + alpha * (mat1 @ mat2) for a sparse mat1.

#pragma once

#include <ATen/ExpandUtils.h>

#include "arguments.h"

namespace samples {

// The contiguous parts of a CSR matrix, which are on the matrix's device. The
// indices are both Int or both Long.
struct Csr {
  at::Tensor row_starts;
  at::Tensor columns;
  at::Tensor values;
};

// PyTorch makes a sparse tensor from any indices, without looking at them.
inline Csr checked_parts(const at::Tensor& mat1) {
  Csr csr{
      mat1.crow_indices().contiguous(),
      mat1.col_indices().contiguous(),
      mat1.values().contiguous()};
  const int64_t count = csr.values.numel();
  check_index_dtype("mat1.crow_indices()", csr.row_starts);
  check_dtype("mat1.col_indices()", csr.columns, csr.row_starts.scalar_type());
  TORCH_CHECK(
      csr.row_starts.dim() == 1 && csr.row_starts.size(0) == mat1.size(0) + 1 &&
          csr.columns.numel() == count,
      "mat1 has the wrong number of indices");
  check_bounds("mat1.crow_indices()", csr.row_starts, count + 1);
  TORCH_CHECK(
      csr.row_starts[0].item<int64_t>() == 0 &&
          csr.row_starts[-1].item<int64_t>() == count &&
          csr.row_starts.diff().ge(0).all().item<bool>(),
      "expected mat1.crow_indices() to rise from 0 to ",
      count);
  check_bounds("mat1.col_indices()", csr.columns, mat1.size(1));
  return csr;
}

// `Sparse::add_product(out, alpha, csr, dense)` adds alpha * (csr @ dense) to
// `out`. All its tensors are contiguous, and none is empty.
template <class Sparse>
at::Tensor csr_addmm(
    const at::Tensor& self,
    const at::Tensor& mat1,
    const at::Tensor& mat2,
    const at::Scalar& beta,
    const at::Scalar& alpha) {
  TORCH_CHECK(
      mat1.layout() == at::kSparseCsr && mat1.dense_dim() == 0 &&
          self.layout() == at::kStrided && mat2.layout() == at::kStrided,
      "expected mat1 to be a CSR matrix of numbers, and self and mat2 dense");
  TORCH_CHECK(
      mat1.dim() == 2 && mat2.dim() == 2 && mat1.size(1) == mat2.size(0),
      "cannot multiply mat1 of shape ",
      mat1.sizes(),
      " by mat2 of shape ",
      mat2.sizes());
  check_dtype("mat1", mat1, self.scalar_type());
  check_dtype("mat2", mat2, self.scalar_type());
  check_castable("beta", beta.type(), self.scalar_type());
  check_castable("alpha", alpha.type(), self.scalar_type());

  auto out = self.new_zeros({mat1.size(0), mat2.size(1)});
  TORCH_CHECK(
      at::is_expandable_to(self.sizes(), out.sizes()),
      "self of shape ",
      self.sizes(),
      " does not broadcast to ",
      out.sizes());
  // As in PyTorch, a beta of zero hides even a NaN.
  if (beta.toComplexDouble() != 0.0) {
    out.add_(self, beta);
  }
  const Csr csr = checked_parts(mat1);
  if (out.numel() != 0 && csr.values.numel() != 0) {
    Sparse::add_product(out, alpha, csr, mat2.contiguous());
  }
  return out;
}

} // namespace samples
