// A guard ends on every way out of its scope, also on the way to a handler.

// RUN: %samedev check %s %standins --dump-facts | sed 1d | diff -u %S/lifetimes.facts -

#include <ATen/ATen.h>
#include <c10/cuda/CUDAGuard.h>

void unseen(at::Tensor x);

void guarded(at::Tensor x) {
  try {
    const c10::cuda::CUDAGuard guard(x.device());
    unseen(std::move(x));
  } catch (...) {
  }
}
