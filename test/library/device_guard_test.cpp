#include "expect_error.h"
#include "four_gpus.h"

#include <samedev/device_guard.h>
#include <samedev/from_blob.h>

#include <thread>
#include <type_traits>

namespace samedev::test {
namespace {

using Guard = FourGpus;

static_assert(!std::is_copy_constructible_v<DeviceGuard>);
static_assert(!std::is_move_constructible_v<DeviceGuard>);
static_assert(!std::is_move_assignable_v<DeviceGuard>);
static_assert(!std::is_convertible_v<Device, DeviceGuard>);

TEST_F(Guard, SwitchesAndRestoresInNestedScopes) {
  {
    const DeviceGuard outer(gpu(2));
    EXPECT_EQ(current_device(), gpu(2));
    {
      const DeviceGuard inner(gpu(1));
      EXPECT_EQ(current_device(), gpu(1));
    }
    EXPECT_EQ(current_device(), gpu(2));
  }
  EXPECT_EQ(current_device(), gpu(0));
}

TEST_F(Guard, RestoresWhenTheScopeThrows) {
  const auto op = [] {
    const DeviceGuard guard(gpu(3));
    throw Error("from the scope");
  };
  EXPECT_ERROR(op(), "from the scope");
  EXPECT_EQ(current_device(), gpu(0));
}

TEST_F(Guard, UndoesASwitchThatTheScopeMade) {
  {
    const DeviceGuard guard(gpu(0));
    ASSERT_EQ(cudaSetDevice(3), cudaSuccess);
  }
  EXPECT_EQ(current_device(), gpu(0));
}

TEST_F(Guard, DoesNotSetTheDeviceThatIsCurrent) {
  static_cast<void>(DeviceGuard(gpu(0)));
  EXPECT_EQ(double_call_count("cudaSetDevice"), 0);
  static_cast<void>(DeviceGuard(gpu(1)));
  EXPECT_EQ(double_call_count("cudaSetDevice"), 2);
}

TEST_F(Guard, CallsNothingForTheCpuOrTheCurrentGpu) {
  static_cast<void>(DeviceGuard(DeviceType::CPU));
  static_cast<void>(DeviceGuard(DeviceType::CUDA));
  EXPECT_EQ(double_call_count("cudaGetDevice"), 0);
  EXPECT_EQ(double_call_count("cudaSetDevice"), 0);
}

TEST_F(Guard, AffectsOnlyItsOwnThread) {
  const DeviceGuard guard(gpu(1));
  std::thread([] {
    EXPECT_EQ(current_device(), gpu(0));
    const DeviceGuard other(gpu(2));
  }).join();
  EXPECT_EQ(current_device(), gpu(1));
}

TEST_F(Guard, NamesTheDeviceThatItCannotSwitchTo) {
  EXPECT_ERROR(DeviceGuard(gpu(4)), "cannot switch to cuda:4");
  EXPECT_ERROR(DeviceGuard(gpu(-2)), "cudaErrorInvalidDevice");
  EXPECT_ERROR(DeviceGuard(Device(DeviceType::HIP, 1)), "not a CUDA device");
  EXPECT_EQ(current_device(), gpu(0));
}

TEST_F(Guard, ReportsAMachineWithoutAGpu) {
  double_reset(0);
  EXPECT_ERROR(DeviceGuard(gpu(0)), "cudaErrorNoDevice");
  EXPECT_ERROR(current_device(), "cannot find the current GPU");
}

TEST_F(Guard, SurvivesAFailureToRestore) {
  {
    const DeviceGuard guard(gpu(1));
    double_fail_next("cudaSetDevice", cudaErrorLaunchFailure);
  }
  EXPECT_EQ(current_device(), gpu(1));
}

TEST_F(Guard, KeepsTheErrorOfALaunchInItsScope) {
  {
    const DeviceGuard guard(gpu(1));
    double_fail_next("cudaDeviceSynchronize", cudaErrorLaunchFailure);
    cudaDeviceSynchronize();
  }
  EXPECT_EQ(cudaGetLastError(), cudaErrorLaunchFailure);
}

// cpu_only_test.cpp is linked into this program too, and expects the opposite
// of these same calls.
TEST_F(Guard, DecidesWhichGpuAViewOfTheCurrentOneIsOn) {
  float* memory = allocate(2);
  const DeviceGuard guard(gpu(2));
  EXPECT_EQ(from_blob(memory, {4}, DeviceType::CUDA).device(), gpu(2));
  EXPECT_EQ(from_blob(memory, {4}, gpu(1)).device(), gpu(1));
}

} // namespace
} // namespace samedev::test
