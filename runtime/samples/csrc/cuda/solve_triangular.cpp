// solve_triangular on a GPU, through cuBLAS.

#include "../ops/solve_triangular.h"

#include <ATen/cuda/CUDAContextLight.h>
#include <ATen/cuda/Exceptions.h>
#include <cublas_v2.h>
#include <samedev/torch.h>
#include <torch/library.h>

#include <type_traits>

namespace samples {
namespace {

struct Cublas {
  template <class T>
  static void trsm(const Trsm& call, const T* a, T* b) {
    if constexpr (std::is_same_v<T, float>) {
      run<float>(cublasStrsm_64, call, a, b);
    } else if constexpr (std::is_same_v<T, double>) {
      run<double>(cublasDtrsm_64, call, a, b);
    } else if constexpr (std::is_same_v<T, c10::complex<float>>) {
      run<cuComplex>(cublasCtrsm_64, call, a, b);
    } else {
      run<cuDoubleComplex>(cublasZtrsm_64, call, a, b);
    }
  }

  // `Native` is cuBLAS's name for T.
  template <class Native, class Routine, class T>
  static void run(Routine routine, const Trsm& call, const T* a, T* b) {
    static_assert(sizeof(Native) == sizeof(T) && alignof(Native) <= alignof(T));
    const T alpha = 1;
    // The handle is that of the current device, and carries the current stream.
    TORCH_CUDABLAS_CHECK(routine(
        at::cuda::getCurrentCUDABlasHandle(),
        call.left ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT,
        call.upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER,
        call.transpose ? CUBLAS_OP_T : CUBLAS_OP_N,
        call.unitriangular ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT,
        call.m,
        call.n,
        reinterpret_cast<const Native*>(&alpha),
        reinterpret_cast<const Native*>(a),
        call.lda,
        reinterpret_cast<Native*>(b),
        call.ldb));
  }
};

at::Tensor solve_triangular_cuda(
    const at::Tensor& a,
    const at::Tensor& b,
    bool upper,
    bool left,
    bool unitriangular) {
  SAMEDEV_GUARD(a, b);
  auto out = a.new_empty({0});
  solve_triangular<Cublas>(a, b, {upper, left, unitriangular}, out);
  return out;
}

at::Tensor& solve_triangular_out_cuda(
    const at::Tensor& a,
    const at::Tensor& b,
    bool upper,
    bool left,
    bool unitriangular,
    at::Tensor& out) {
  SAMEDEV_GUARD(a, b, out);
  solve_triangular<Cublas>(a, b, {upper, left, unitriangular}, out);
  return out;
}

} // namespace

TORCH_LIBRARY_IMPL(samedev_samples, CUDA, m) {
  m.impl("solve_triangular", &solve_triangular_cuda);
  m.impl("solve_triangular.out", &solve_triangular_out_cuda);
}

} // namespace samples
