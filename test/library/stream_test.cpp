#include "expect_error.h"
#include "four_gpus.h"
#include "per_thread_stream.h"

#include <samedev/stream.h>

namespace samedev::test {
namespace {

using Streams = FourGpus;

TEST_F(Streams, HaveTheRuntimesHandles) {
  EXPECT_EQ(cuda_handle(Stream::legacy_default(gpu(0))), cudaStreamLegacy);
  EXPECT_EQ(
      cuda_handle(Stream::per_thread_default(gpu(0))), cudaStreamPerThread);
}

TEST_F(Streams, NullMeansWhatItDoesInEachFile) {
  const DeviceGuard guard(gpu(2));
  EXPECT_EQ(cuda_stream(nullptr), Stream::legacy_default(gpu(2)));
  EXPECT_EQ(cuda_stream(nullptr, gpu(1)), Stream::legacy_default(gpu(1)));
  EXPECT_EQ(
      null_stream_of_a_per_thread_file(), Stream::per_thread_default(gpu(2)));
}

TEST_F(Streams, NeedAGpuAndAnUnambiguousHandle) {
  EXPECT_ERROR(Stream(DeviceType::CPU, 1), "not cpu");
  EXPECT_ERROR(Stream(DeviceType::CUDA, 1), "with an index");
  EXPECT_ERROR(Stream(gpu(0), 0), "stream 0 is ambiguous");
}

TEST_F(Streams, EveryKindWaitsForEveryKindOnAnyGpu) {
  const auto make = [](int kind, int index) {
    return kind == 0 ? new_stream(index)
        : kind == 1  ? Stream::legacy_default(gpu(index))
                     : Stream::per_thread_default(gpu(index));
  };
  for (int pair = 0; pair < 9; ++pair) {
    for (const int later_gpu : {0, 1, 2}) {
      SCOPED_TRACE(testing::Message() << pair << " on " << later_gpu);
      double_reset(4);
      const Stream earlier = make(pair / 3, 1);
      const Stream later = make(pair % 3, later_gpu);
      const int produced = launch(earlier);
      order_after(later, earlier);
      EXPECT_EQ(current_device(), gpu(0));
      EXPECT_TRUE(double_precedes(produced, launch(later)));
      EXPECT_FALSE(double_host_waited_for(produced));
      EXPECT_EQ(double_live_events(), 0);
    }
  }
}

TEST_F(Streams, WaitOneWayAndOnlyForWhatIsThere) {
  const Stream earlier = new_stream(0);
  const Stream later = new_stream(0);
  const int unrelated = launch(later);
  order_after(later, earlier);
  const int afterwards = launch(earlier);
  EXPECT_FALSE(double_precedes(unrelated, afterwards));
  EXPECT_FALSE(double_precedes(afterwards, launch(later)));
}

TEST_F(Streams, NeedNoEventToFollowThemselves) {
  const Stream stream = new_stream(1);
  order_after(stream, stream);
  EXPECT_EQ(double_call_count("cudaEventCreateWithFlags"), 0);
}

TEST_F(Streams, MustBeOnTheGpuTheyName) {
  const Stream mislabelled(gpu(2), new_stream(1).handle());
  EXPECT_ERROR(order_after(new_stream(0), mislabelled), "not one of cuda:2");
}

TEST_F(Streams, LeaveNothingBehindWhenTheRuntimeFails) {
  for (const char* call :
       {"cudaEventCreateWithFlags", "cudaEventRecord", "cudaStreamWaitEvent"}) {
    double_fail_next(call, cudaErrorLaunchFailure);
    EXPECT_ERROR(
        order_after(new_stream(1), new_stream(2)), "cudaErrorLaunchFailure");
    EXPECT_EQ(current_device(), gpu(0));
  }
}

TEST_F(Streams, TheHostWaitsForAnotherGpusDefaultStream) {
  const Stream stream = Stream::legacy_default(gpu(3));
  const int produced = launch(stream);
  synchronize(stream);
  EXPECT_TRUE(double_host_waited_for(produced));
}

} // namespace
} // namespace samedev::test
