// What nvcc accepts and Clang alone would not.

// RUN: %exit 1 %samedev check %s %flags | FileCheck %s

#include "ops.h"
#include <THC/THC.h>
#include <THC/THCAtomics.cuh>
#include <THC/THCDeviceUtils.cuh>
#include <omp.h>

#if !defined(__NVCC__) || !defined(__CUDA_NO_HALF_OPERATORS__)
#error "not seen as nvcc sees it"
#endif

__global__ void uses_intrinsics(float *out) { *out = __only_on_the_device(); }

template <class T> struct Checker {
  template <class U> void same(T a, U b);
};
template <class T>
template <class U>
void Checker<T>::same<U>(T a, U b) { SAME(a, b); }

void spaced(at::Tensor a, at::Tensor b) {
  Checker<at::Tensor>().same(a, b);
  register int blocks = min(THCCeilDiv(a.numel(), 32L), 4096L);
  dim3 threads{max(a.size(0), b.size(0))};
  // CHECK: dialect.cu:[[@LINE+2]]:{{[0-9]+}}: {{error|note}}: {{.*}}kernel
  // clang-format off
  kernel << <{blocks, 1}, threads >> > (DATA(a), DATA(b));
  // clang-format on
  THCudaCheck(cudaGetLastError());
}
EXPORT(spaced)

// CHECK: 1 op: 0 verified, 1 violated, 0 unverified (1 file,
