// Holds the double to the rules that the other tests rely on it to enforce.

#include "four_gpus.h"

namespace samedev::test {
namespace {

using CudaDouble = FourGpus;

TEST_F(CudaDouble, OrdersOneStreamAndNoOther) {
  const Stream a = new_stream(0);
  const int first = launch(a);
  EXPECT_TRUE(double_precedes(first, launch(a)));
  EXPECT_FALSE(double_precedes(first, launch(new_stream(0))));
  EXPECT_FALSE(double_precedes(first, launch(Stream::legacy_default(gpu(0)))));
  EXPECT_FALSE(double_host_waited_for(first));
}

TEST_F(CudaDouble, OrdersTheLegacyStreamWithItsOwnGpusBlockingStreams) {
  const int first = launch(Stream::legacy_default(gpu(0)));
  const int second = launch(Stream::per_thread_default(gpu(0)));
  EXPECT_TRUE(double_precedes(first, second));
  EXPECT_TRUE(double_precedes(second, launch(Stream::legacy_default(gpu(0)))));
  EXPECT_FALSE(double_precedes(first, launch(Stream::legacy_default(gpu(1)))));
}

TEST_F(CudaDouble, RefusesAnotherGpusStream) {
  cudaStream_t stream = cuda_handle(new_stream(1));
  EXPECT_EQ(double_launch(stream), -1);
  cudaEvent_t event = nullptr;
  ASSERT_EQ(cudaEventCreateWithFlags(&event, 0), cudaSuccess);
  EXPECT_EQ(cudaEventRecord(event, stream), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(cudaEventDestroy(event), cudaSuccess);
}

TEST_F(CudaDouble, RefusesADestroyedEvent) {
  cudaEvent_t event = nullptr;
  ASSERT_EQ(cudaEventCreateWithFlags(&event, 0), cudaSuccess);
  ASSERT_EQ(cudaEventDestroy(event), cudaSuccess);
  EXPECT_EQ(cudaEventDestroy(event), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(
      cudaStreamWaitEvent(nullptr, event, 0), cudaErrorInvalidResourceHandle);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidResourceHandle);
}

} // namespace
} // namespace samedev::test
