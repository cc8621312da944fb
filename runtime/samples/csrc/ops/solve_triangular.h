// solve_triangular, which fits matrices and an `out` of any layout to the trsm
// of BLAS.

#pragma once

#include <ATen/Dispatch.h>
#include <ATen/ExpandUtils.h>
#include <c10/util/accumulate.h>

#include <optional>

#include "arguments.h"
#include "elements.h"

namespace samples {

// As the caller sees it: solve A X = B if `left`, and else X A = B.
struct System {
  bool upper;
  bool left;
  bool unitriangular;
};

// As BLAS sees it: all is column-major, and X, which is m by n, overwrites B.
struct Trsm {
  bool left;
  bool upper;
  bool transpose;
  bool unitriangular;
  int64_t m;
  int64_t n;
  int64_t lda;
  int64_t ldb;
};

// To BLAS, a row-major matrix is the transpose of a column-major one.
struct BlasLayout {
  bool transposed;
  int64_t leading;
};

inline std::optional<BlasLayout> blas_layout(const at::Tensor& matrices) {
  for (const bool transposed : {false, true}) {
    const int64_t inner = transposed ? -1 : -2;
    const int64_t outer = transposed ? -2 : -1;
    const int64_t length = matrices.size(inner);
    // The stride of a dimension of size 1 can be anything.
    const int64_t leading =
        matrices.size(outer) == 1 ? length : matrices.stride(outer);
    if ((length == 1 || matrices.stride(inner) == 1) && leading >= length) {
      return BlasLayout{transposed, leading};
    }
  }
  return std::nullopt;
}

// If BLAS sees X', it must solve X' A' = B' for A X = B: the side flips and A
// is transposed. If it sees A', the triangle flips and A is transposed again.
inline Trsm plan_trsm(System system, const at::Tensor& a, const at::Tensor& x) {
  const BlasLayout of_a = blas_layout(a).value();
  const BlasLayout of_x = blas_layout(x).value();
  return {
      system.left != of_x.transposed,
      system.upper != of_a.transposed,
      of_a.transposed != of_x.transposed,
      system.unitriangular,
      x.size(of_x.transposed ? -1 : -2),
      x.size(of_x.transposed ? -2 : -1),
      of_a.leading,
      of_x.leading};
}

inline at::IntArrayRef batch_part(at::IntArrayRef dims) {
  return dims.slice(0, dims.size() - 2);
}

inline at::DimVector
solution_shape(const at::Tensor& a, const at::Tensor& b, bool left) {
  TORCH_CHECK(
      a.dim() >= 2 && b.dim() >= 2 && a.size(-1) == a.size(-2) &&
          a.size(-1) == b.size(left ? -2 : -1),
      "expected a to be square and to match the ",
      left ? "rows" : "columns",
      " of b, but got shapes ",
      a.sizes(),
      " and ",
      b.sizes());
  auto shape =
      at::infer_size_dimvector(batch_part(a.sizes()), batch_part(b.sizes()));
  shape.append({b.size(-2), b.size(-1)});
  return shape;
}

// `Blas::trsm(call, a, b)` solves one system. Both tensors have BLAS layouts.
template <class Blas, class T>
void solve_in_place(System system, const at::Tensor& a, const at::Tensor& x) {
  const Trsm call = plan_trsm(system, a, x);
  const auto batch = batch_part(x.sizes());
  at::DimVector a_shape(batch);
  a_shape.append({a.size(-2), a.size(-1)});
  const auto each_a = a.expand(a_shape);
  const Offsets a_offsets(batch, batch_part(each_a.strides()));
  const Offsets x_offsets(batch, batch_part(x.strides()));
  const int64_t count = c10::multiply_integers(batch);
  for (int64_t i = 0; i < count; ++i) {
    Blas::trsm(
        call,
        each_a.const_data_ptr<T>() + a_offsets[i],
        x.mutable_data_ptr<T>() + x_offsets[i]);
  }
}

template <class Blas>
void solve_triangular(
    const at::Tensor& a,
    const at::Tensor& b,
    System system,
    const at::Tensor& out) {
  check_dtype("b", b, a.scalar_type());
  check_dtype("out", out, a.scalar_type());
  const auto shape = solution_shape(a, b, system.left);
  if (!out.sizes().equals(shape)) {
    TORCH_CHECK(
        out.numel() == 0,
        "expected out to be empty or of shape ",
        at::IntArrayRef(shape),
        ", but got ",
        out.sizes());
    out.resize_(shape);
  }
  if (out.numel() == 0) {
    return;
  }
  at::assert_no_internal_overlap(out);
  const auto triangle = apart_from(out, "a", a);
  const auto sides = b.is_same(out) ? b : apart_from(out, "b", b);

  const auto x = blas_layout(out) ? out : out.new_empty(shape);
  const auto usable = blas_layout(triangle) ? triangle : triangle.contiguous();
  AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(
      x.scalar_type(), "solve_triangular", [&] {
        x.copy_(sides);
        solve_in_place<Blas, scalar_t>(system, usable, x);
      });
  if (!x.is_same(out)) {
    out.copy_(x);
  }
}

} // namespace samples
