// Tests SAMEDEV_GUARD on PyTorch's own double of a backend with eight devices.

#include <c10/core/impl/FakeGuardImpl.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <samedev/torch.h>

#include <stdexcept>
#include <vector>

#include "allocation_count.h"
#include "named_devices.h"

namespace {

using samedev::test::outcome;
using samedev::test::tensor_on;
using testing::HasSubstr;
using testing::StartsWith;
using Gpus = c10::impl::FakeGuardImpl<c10::DeviceType::CUDA>;

const Gpus gpus;
const c10::impl::DeviceGuardImplRegistrar registrar(
    c10::DeviceType::CUDA,
    &gpus);

class Guard : public testing::Test {
 protected:
  void SetUp() override {
    Gpus::setDeviceIndex(5);
  }

  // Whatever happened, the device is as it was.
  void TearDown() override {
    EXPECT_EQ(Gpus::getDeviceIndex(), 5);
  }

  const at::Tensor cpu = tensor_on("cpu");
  const at::Tensor gpu0 = tensor_on("cuda:0");
  const at::Tensor gpu1 = tensor_on("cuda:1");
};

TEST_F(Guard, SwitchesUntilTheScopeEnds) {
  SAMEDEV_GUARD(gpu1, tensor_on("cuda:1"));
  EXPECT_EQ(Gpus::getDeviceIndex(), 1);
  {
    SAMEDEV_GUARD(gpu0);
    EXPECT_EQ(Gpus::getDeviceIndex(), 0);
  }
  EXPECT_EQ(Gpus::getDeviceIndex(), 1);
}

TEST_F(Guard, CanStandTwiceInAScope) {
  SAMEDEV_GUARD(gpu0);
  SAMEDEV_GUARD(gpu1);
  EXPECT_EQ(Gpus::getDeviceIndex(), 1);
}

TEST_F(Guard, RestoresWhenTheScopeThrows) {
  const auto op = [&] {
    SAMEDEV_GUARD(gpu1);
    throw std::range_error("in the kernel's launcher");
  };
  EXPECT_THROW(op(), std::range_error);
}

TEST_F(Guard, TakesTheGpuFromATensorThatIsCompared) {
  const std::optional<at::Tensor> absent;
  SAMEDEV_GUARD(
      absent,
      at::Tensor(),
      samedev::allow_cpu_scalar(tensor_on("cpu", {})),
      samedev::allow_empty(tensor_on("cuda:0", {0})),
      std::vector{gpu1, gpu1});
  EXPECT_EQ(Gpus::getDeviceIndex(), 1);
}

void scale(const at::Tensor& x, at::TensorList weights) {
  SAMEDEV_GUARD(x, weights);
}

TEST_F(Guard, RefusesAMismatch) {
  EXPECT_THAT(
      outcome([&] { scale(gpu0, {gpu0, gpu0, gpu0, gpu1}); }),
      StartsWith(
          "scale: expected all tensors on one device, but weights[3] is on "
          "cuda:1 while x is on cuda:0"));
}

TEST_F(Guard, RequiresAGpu) {
  EXPECT_THAT(
      outcome([&] { scale(cpu, {cpu}); }),
      StartsWith("scale: expected tensors on a GPU, but x is on cpu"));
  EXPECT_THAT(
      outcome([&] { scale(tensor_on("meta"), {}); }),
      HasSubstr("but x is on meta"));
  EXPECT_THAT(
      outcome([&] { scale(tensor_on("xpu:0"), {}); }),
      HasSubstr("but x is on xpu:0"));
  EXPECT_THAT(
      outcome([&] { scale(at::Tensor(), {}); }),
      HasSubstr("but there is none to take the GPU from"));
  EXPECT_THAT(
      outcome([&] { SAMEDEV_GUARD(c10::Device("cuda")); }),
      HasSubstr("expected tensors on a GPU"));
}

TEST_F(Guard, EvaluatesEachArgumentOnceAndAllocatesNothing) {
  int calls = 0;
  const auto counted = [&] {
    ++calls;
    return gpu1;
  };
  const size_t before = samedev::test::allocation_count();
  SAMEDEV_GUARD(counted(), counted());
  EXPECT_EQ(samedev::test::allocation_count(), before);
  EXPECT_EQ(calls, 2);
}

} // namespace
