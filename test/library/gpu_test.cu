// Runs the library on the real CUDA runtime. `WithoutGpu` needs a machine that
// has none, and `OnGpu` one that has.

#include "expect_error.h"

#include <samedev/cuda_array_interface.h>
#include <samedev/dlpack.h>
#include <samedev/from_blob.h>

namespace samedev::test {
namespace {

int gpu_count() {
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) {
    cudaGetLastError();
    return 0;
  }
  return count;
}

CudaArrayInterface one_int(void* data) {
  CudaArrayInterface array;
  array.shape = {1};
  array.typestr = "<i4";
  array.data = data;
  return array;
}

/// Slow enough that a consumer that does not wait reads the old value.
__global__ void store_late(int* target, int value) {
  const long long start = clock64();
  while (clock64() - start < 100'000'000) {
  }
  *target = value;
}

__global__ void copy_late(int* target, const int* source, long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {
  }
  *target = *static_cast<const volatile int*>(source);
}

TEST(WithoutGpu, EachUseOfTheRuntimeSaysWhatFailed) {
  if (gpu_count() > 0) {
    GTEST_SKIP() << "this machine has a GPU";
  }
  const Device gpu(DeviceType::CUDA, 0);
  int value = 0;
  EXPECT_NO_THROW(DeviceGuard{DeviceType::CPU});
  EXPECT_ERROR(DeviceGuard{gpu}, "cannot switch to cuda:0: ");
  EXPECT_ERROR(current_device(), " (cudaError");
  EXPECT_ERROR(
      from_cuda_array_interface(one_int(&value)),
      "cannot find the GPU of a pointer");
}

class OnGpu : public testing::Test {
 protected:
  void SetUp() override {
    if (gpu_count() == 0) {
      GTEST_SKIP() << "this machine has no GPU";
    }
    last = Device(DeviceType::CUDA, gpu_count() - 1);
  }

  Device last = DeviceType::CPU;
};

TEST_F(OnGpu, TheGuardSwitchesAndRestores) {
  const Device before = current_device();
  {
    const DeviceGuard guard(last);
    EXPECT_EQ(current_device(), last);
  }
  EXPECT_EQ(current_device(), before);
  const Device absent(DeviceType::CUDA, gpu_count());
  EXPECT_ERROR(DeviceGuard{absent}, "cudaErrorInvalidDevice");
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

TEST_F(OnGpu, APointerTellsItsDeviceAndKind) {
  int* ordinary = nullptr;
  int* pinned = nullptr;
  int* managed = nullptr;
  {
    const DeviceGuard guard(last);
    ASSERT_EQ(cudaMalloc(&ordinary, sizeof(int)), cudaSuccess);
    ASSERT_EQ(cudaMallocHost(&pinned, sizeof(int)), cudaSuccess);
    ASSERT_EQ(cudaMallocManaged(&managed, sizeof(int)), cudaSuccess);
    EXPECT_EQ(from_blob(ordinary, {1}, DeviceType::CUDA).device(), last);
  }
  const auto view = [](int* data) {
    const ImportedTensor imported = from_cuda_array_interface(one_int(data));
    return imported.view();
  };
  EXPECT_EQ(view(ordinary).device(), last);
  EXPECT_EQ(view(pinned).memory_kind(), MemoryKind::Pinned);
  EXPECT_EQ(view(pinned).data(), pinned);
  EXPECT_EQ(view(managed).memory_kind(), MemoryKind::Managed);
  const DLTensor tensor{
      managed, {kDLCUDAManaged, 0}, 0, {kDLInt, 32, 1}, nullptr, nullptr, 0};
  EXPECT_EQ(from_dlpack(tensor).device(), last);
  EXPECT_EQ(cudaFree(ordinary), cudaSuccess);
  EXPECT_EQ(cudaFreeHost(pinned), cudaSuccess);
  EXPECT_EQ(cudaFree(managed), cudaSuccess);
}

TEST_F(OnGpu, TheConsumerReadsBetweenTheProducersWrites) {
  const DeviceGuard guard(last);
  int* cells = nullptr;
  cudaStream_t producer = nullptr;
  cudaStream_t consumer = nullptr;
  ASSERT_EQ(cudaMalloc(&cells, 2 * sizeof(int)), cudaSuccess);
  for (cudaStream_t* stream : {&producer, &consumer}) {
    ASSERT_EQ(
        cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking), cudaSuccess);
  }
  CudaArrayInterface array = one_int(cells);
  array.stream = cuda_stream(producer).handle();

  // A prompt reader shows a missing wait for the first write, and a slow one a
  // missing wait before the second. The first round may also load the kernels,
  // which orders everything, so the prompt reader goes twice.
  for (const long long cycles : {0LL, 0LL, 400'000'000LL}) {
    store_late<<<1, 1, 0, producer>>>(cells, 1);
    {
      const ImportedTensor imported =
          from_cuda_array_interface(array, cuda_stream(consumer));
      copy_late<<<1, 1, 0, consumer>>>(
          cells + 1, imported.view().data<int>(), cycles);
    }
    store_late<<<1, 1, 0, producer>>>(cells, 2);
    ASSERT_EQ(cudaDeviceSynchronize(), cudaSuccess);
    int seen = 0;
    ASSERT_EQ(
        cudaMemcpy(&seen, cells + 1, sizeof(int), cudaMemcpyDeviceToHost),
        cudaSuccess);
    EXPECT_EQ(seen, 1);
  }
  EXPECT_EQ(cudaStreamDestroy(producer), cudaSuccess);
  EXPECT_EQ(cudaStreamDestroy(consumer), cudaSuccess);
  EXPECT_EQ(cudaFree(cells), cudaSuccess);
}

} // namespace
} // namespace samedev::test
