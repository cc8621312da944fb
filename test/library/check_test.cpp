// Runs the one-line check on views, where its guard can be seen to switch.

#include "expect_error.h"
#include "four_gpus.h"

#include <samedev/check.h>
#include <samedev/from_blob.h>

#include <optional>
#include <vector>

namespace samedev::test {
namespace {

class CheckOnViews : public FourGpus {
 protected:
  static TensorView on(int index) {
    return from_blob(allocate(index), {4}, gpu(index));
  }

  static Device op(
      const TensorView& x,
      const std::vector<TensorView>& weights,
      const std::optional<TensorView>& bias) {
    SAMEDEV_GUARD(x, weights, bias);
    return current_device();
  }
};

TEST_F(CheckOnViews, TheGuardSwitchesToTheirGpu) {
  EXPECT_EQ(op(on(2), {on(2), on(2)}, std::nullopt), gpu(2));
  EXPECT_EQ(current_device(), gpu(0));
}

TEST_F(CheckOnViews, AMismatchIsNamed) {
  EXPECT_ERROR(op(on(2), {on(2), on(1)}, on(2)), "weights[1] is on cuda:1");
  const TensorView host =
      from_blob(allocate(2, MemoryKind::Pinned), {4}, DeviceType::CPU);
  EXPECT_ERROR(op(on(2), {}, host), "bias is on cpu");
}

} // namespace
} // namespace samedev::test
