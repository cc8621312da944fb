// Tests the checks on the stable ABI's tensors, alone and mixed with ATen's.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <samedev/stable.h>
#include <samedev/torch.h>

#include "allocation_count.h"
#include "named_devices.h"
#include "stable_ops.h"

// The shim refuses a guard where PyTorch has found no accelerator. These two
// stand in for it, on the devices that the guard's tests register.

AOTITorchError aoti_torch_create_device_guard(
    int32_t device_index,
    DeviceGuardHandle* ret_guard) {
  *ret_guard = reinterpret_cast<DeviceGuardHandle>(new c10::DeviceGuard(
      {c10::kCUDA, static_cast<c10::DeviceIndex>(device_index)}));
  return AOTI_TORCH_SUCCESS;
}

AOTITorchError aoti_torch_delete_device_guard(DeviceGuardHandle guard) {
  delete reinterpret_cast<c10::DeviceGuard*>(guard);
  return AOTI_TORCH_SUCCESS;
}

namespace {

using samedev::test::outcome;
using samedev::test::stable_check;
using samedev::test::stable_guard;
using samedev::test::tensor_on;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

AtenTensorHandle handle(const at::Tensor& tensor) {
  return reinterpret_cast<AtenTensorHandle>(new at::Tensor(tensor));
}

AtenTensorHandle on(const std::string& device, c10::IntArrayRef sizes = {2}) {
  return handle(tensor_on(device, sizes));
}

int current_gpu() {
  return c10::impl::getDeviceGuardImpl(c10::kCUDA)->getDevice().index();
}

TEST(Stable, ChecksWithoutAten) {
  EXPECT_NO_THROW(stable_check(on("cuda:1"), on("cuda:1")));
  EXPECT_NO_THROW(stable_check(on("cuda:1"), on("cpu", {})));
  EXPECT_NO_THROW(stable_check(on("cuda:1"), handle(at::Tensor())));
  EXPECT_THAT(
      [] { stable_check(on("cuda:0"), on("cuda:1")); },
      ThrowsMessage<samedev::Error>(StartsWith(
          "stable_check: expected all tensors on one device, but alpha is on "
          "cuda:1 while input is on cuda:0")));
  EXPECT_THAT(
      [] { stable_check(on("meta"), on("cpu")); },
      ThrowsMessage<samedev::Error>(
          HasSubstr("alpha is on cpu while input is on meta")));
}

TEST(Stable, GuardsWithoutAten) {
  const int before = current_gpu();
  int during = -1;
  stable_guard(on("cuda:3"), [&] { during = current_gpu(); });
  EXPECT_EQ(during, 3);
  EXPECT_EQ(current_gpu(), before);
  EXPECT_THROW(stable_guard(on("cpu"), [] {}), samedev::Error);
}

TEST(Stable, MixesWithAten) {
  const torch::stable::Tensor stable(on("cuda:1"));
  const at::Tensor same = tensor_on("cuda:1");
  const size_t before = samedev::test::allocation_count();
  SAMEDEV_CHECK(stable, same);
  EXPECT_EQ(samedev::test::allocation_count(), before);
  EXPECT_THAT(
      outcome([&] { SAMEDEV_CHECK(tensor_on("cuda:0"), stable); }),
      HasSubstr("stable is on cuda:1"));
}

} // namespace
