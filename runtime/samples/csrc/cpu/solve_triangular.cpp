// solve_triangular on the CPU, through a trsm with the contract of cuBLAS's.

#include "../ops/solve_triangular.h"

#include <samedev/torch.h>
#include <torch/library.h>

namespace samples {
namespace {

struct CpuBlas {
  template <class T>
  static void trsm(const Trsm& call, const T* a, T* b) {
    // Each column of X solves op(A) x = b, or each row solves op(A)' x = b.
    const int64_t size = call.left ? call.m : call.n;
    const int64_t vectors = call.left ? call.n : call.m;
    const int64_t step = call.left ? 1 : call.ldb;
    const bool flipped = call.transpose == call.left;
    const bool backwards = call.upper != flipped;
    const auto entry = [&](int64_t row, int64_t column) {
      return flipped ? a[column + row * call.lda] : a[row + column * call.lda];
    };
    const auto unknown = [&](int64_t k) {
      return backwards ? size - 1 - k : k;
    };

    for (int64_t v = 0; v < vectors; ++v) {
      T* x = b + v * (call.left ? call.ldb : 1);
      for (int64_t k = 0; k < size; ++k) {
        const int64_t i = unknown(k);
        T rest = x[i * step];
        for (int64_t solved = 0; solved < k; ++solved) {
          const int64_t j = unknown(solved);
          rest -= entry(i, j) * x[j * step];
        }
        x[i * step] = call.unitriangular ? rest : rest / entry(i, i);
      }
    }
  }
};

at::Tensor solve_triangular_cpu(
    const at::Tensor& a,
    const at::Tensor& b,
    bool upper,
    bool left,
    bool unitriangular) {
  SAMEDEV_CHECK(a, b);
  auto out = a.new_empty({0});
  solve_triangular<CpuBlas>(a, b, {upper, left, unitriangular}, out);
  return out;
}

at::Tensor& solve_triangular_out_cpu(
    const at::Tensor& a,
    const at::Tensor& b,
    bool upper,
    bool left,
    bool unitriangular,
    at::Tensor& out) {
  SAMEDEV_CHECK(a, b, out);
  solve_triangular<CpuBlas>(a, b, {upper, left, unitriangular}, out);
  return out;
}

} // namespace

TORCH_LIBRARY_IMPL(samedev_samples, CPU, m) {
  m.impl("solve_triangular", &solve_triangular_cpu);
  m.impl("solve_triangular.out", &solve_triangular_out_cpu);
}

} // namespace samples
