// What the tests of nanobind share. It has no PyTorch in it.
#pragma once
#include <cuda_runtime.h>
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

namespace nb = nanobind;
using namespace nb::literals;

using Gpu = nb::ndarray<float, nb::device::cuda, nb::c_contig>;

__global__ void kernel(const void* a, const void* b);

struct Guard {
  explicit Guard(int device) {
    cudaGetDevice(&before);
    cudaSetDevice(device);
  }
  ~Guard() { cudaSetDevice(before); }
  int before;
};

inline void launch(const void* a, const void* b, uintptr_t stream) {
  kernel<<<1, 32, 0, reinterpret_cast<cudaStream_t>(stream)>>>(a, b);
}
