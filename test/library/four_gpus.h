// The fixture of the tests on the double: four fresh GPUs, of which 0 is
// current.

#pragma once

#include "cuda_double.h"

#include <samedev/stream.h>
#include <samedev/tensor_view.h>

#include <gtest/gtest.h>

namespace samedev::test {

constexpr Device gpu(int index) {
  return Device(DeviceType::CUDA, index);
}

class FourGpus : public testing::Test {
 protected:
  void SetUp() override {
    double_reset(4);
  }

  /// Whatever a test does, the library leaves none of these behind.
  void TearDown() override {
    EXPECT_EQ(cudaGetLastError(), cudaSuccess);
    EXPECT_EQ(double_live_events(), 0);
  }

  /// It is non-blocking, so that only an explicit wait orders it.
  static Stream new_stream(int index) {
    const DeviceGuard guard(gpu(index));
    cudaStream_t handle = nullptr;
    EXPECT_EQ(
        cudaStreamCreateWithFlags(&handle, cudaStreamNonBlocking), cudaSuccess);
    return cuda_stream(handle);
  }

  static int launch(Stream stream) {
    const DeviceGuard guard(stream.device());
    const int number = double_launch(cuda_handle(stream));
    EXPECT_GE(number, 0);
    return number;
  }

  static float* allocate(int index, MemoryKind kind = MemoryKind::Ordinary) {
    const DeviceGuard guard(gpu(index));
    constexpr size_t bytes = 64 * sizeof(float);
    void* memory = nullptr;
    if (kind == MemoryKind::Pinned) {
      cudaMallocHost(&memory, bytes);
    } else if (kind == MemoryKind::Managed) {
      cudaMallocManaged(&memory, bytes, cudaMemAttachGlobal);
    } else {
      cudaMalloc(&memory, bytes);
    }
    return static_cast<float*>(memory);
  }
};

} // namespace samedev::test
