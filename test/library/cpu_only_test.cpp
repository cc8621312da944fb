// Runs in a program without CUDA, and again in one whose other files use it.

#include "expect_error.h"

#include <samedev/cuda_array_interface.h>
#include <samedev/dlpack.h>
#include <samedev/from_blob.h>

namespace samedev::test {
namespace {

constexpr Device gpu(DeviceType::CUDA, 1);
constexpr const char* message = "compiled with SAMEDEV_CPU_ONLY";
float memory[4];

DLTensor tensor_on(DLDeviceType type) {
  return {memory, {type, 1}, 0, {kDLFloat, 32, 1}, nullptr, nullptr, 0};
}

TEST(CpuOnly, GuardsOnlyTheCpu) {
  EXPECT_NO_THROW(DeviceGuard{DeviceType::CPU});
  EXPECT_ERROR(DeviceGuard(gpu), "cannot switch to cuda:1: this file was");
  EXPECT_ERROR(current_device(), message);
}

TEST(CpuOnly, ViewsWhatNeedsNoRuntime) {
  EXPECT_TRUE(from_dlpack(tensor_on(kDLCPU)).device().is_cpu());
  EXPECT_TRUE(from_dlpack(tensor_on(kDLCUDAHost)).device().is_cpu());
  EXPECT_EQ(from_dlpack(tensor_on(kDLCUDA)).device(), gpu);
}

TEST(CpuOnly, CannotLookUpAGpu) {
  EXPECT_ERROR(from_blob(memory, {4}, DeviceType::CUDA), message);
  EXPECT_ERROR(from_dlpack(tensor_on(kDLCUDAManaged)), message);
  CudaArrayInterface array;
  array.typestr = "<f4";
  array.data = memory;
  EXPECT_ERROR(from_cuda_array_interface(array), message);
}

TEST(CpuOnly, CannotWaitForAStream) {
  const Stream stream = Stream::legacy_default(gpu);
  EXPECT_ERROR(order_after(Stream::per_thread_default(gpu), stream), message);
  EXPECT_ERROR(synchronize(stream), message);
}

} // namespace
} // namespace samedev::test
