// Tests the checks on DLPack's tensors and on users' types, mixed with ATen's.

#include <ATen/dlpack.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <samedev/torch.h>

#include <array>
#include <tuple>
#include <vector>

#include "allocation_count.h"
#include "named_devices.h"

namespace {

struct Layer {
  at::Tensor weight;
  std::optional<at::Tensor> bias;
};

struct Buffer {
  int gpu;
};

// It only looks like c10::List and like DLDevice.
struct Batch {
  [[nodiscard]] auto begin() const {
    return all.begin();
  }
  [[nodiscard]] auto end() const {
    return all.end();
  }
  [[nodiscard]] size_t size() const {
    return all.size();
  }
  [[nodiscard]] static at::Tensor get(size_t /*id*/) {
    return {};
  }

  std::vector<at::Tensor> all;
  int device_type = 1;
  int device_id = 0;
};

struct Scaled {
  at::Tensor scale;
};

struct Tree {
  at::Tensor value;
  std::vector<Tree> children;
};

} // namespace

template <>
struct samedev::TensorTraits<Layer> {
  static auto parts(const Layer& layer) {
    return std::tie(layer.weight, layer.bias);
  }
};

template <>
struct samedev::TensorTraits<Buffer> {
  static Device parts(const Buffer& buffer) {
    return {DeviceType::CUDA, buffer.gpu};
  }
};

template <>
struct samedev::TensorTraits<Scaled> {
  static auto parts(const Scaled& scaled) {
    return std::make_tuple(allow_empty(allow_cpu_scalar(scaled.scale)));
  }
};

template <>
struct samedev::TensorTraits<Tree> {
  static auto parts(const Tree& tree) {
    return std::tie(tree.value, tree.children);
  }
};

namespace {

using samedev::test::outcome;
using samedev::test::tensor_on;
using testing::HasSubstr;

template <class Holder>
std::string check_with(const std::string& device, const Holder& other) {
  const at::Tensor input = tensor_on(device);
  return outcome([&] { SAMEDEV_CHECK(input, other); });
}

DLTensor dl_tensor(DLDeviceType type, int id) {
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): set below
  DLTensor tensor{};
  tensor.device = {type, id};
  return tensor;
}

TEST(DLPack, ComparesWithAten) {
  EXPECT_EQ(check_with("cuda:1", dl_tensor(kDLCUDA, 1)), "passed");
  EXPECT_EQ(check_with("cpu", dl_tensor(kDLCPU, 0)), "passed");
  EXPECT_THAT(
      check_with("cuda:0", dl_tensor(kDLCUDA, 1)),
      HasSubstr("other is on cuda:1 while input is on cuda:0"));
}

TEST(DLPack, TakesNoOtherDeviceZeroForGpuZero) {
  for (const auto& [type, name] :
       {std::pair{kDLCPU, "cpu"},
        {kDLCUDAHost, "cpu"},
        {kDLCUDAManaged, "managed memory"},
        {kDLROCM, "hip:0"},
        {kDLVulkan, "DLPack device 7:0"}}) {
    EXPECT_THAT(
        check_with("cuda:0", dl_tensor(type, 0)),
        HasSubstr(std::string("other is on ") + name + " while"));
  }
}

TEST(DLPack, KeepsTheWholeOfALargeId) {
  const DLTensor low = dl_tensor(kDLCUDA, 1);
  const DLTensor high = dl_tensor(kDLCUDA, 257);
  EXPECT_THAT(
      outcome([&] { SAMEDEV_CHECK(low, high); }),
      HasSubstr("high is on cuda:257"));
  EXPECT_EQ(outcome([&] { SAMEDEV_GUARD(high); }), "there is no cuda:257");
}

TEST(DLPack, SeesThroughPointersAndManagedTensors) {
  const DLManagedTensor managed{dl_tensor(kDLCUDA, 1), nullptr, nullptr};
  const std::array<const DLManagedTensor*, 2> list{nullptr, &managed};
  EXPECT_THAT(check_with("cuda:0", list), HasSubstr("other[1] is on cuda:1"));
  EXPECT_EQ(check_with("cuda:1", list), "passed");
}

TEST(DLPack, HonoursMarkers) {
  DLTensor tensor = dl_tensor(kDLCPU, 0);
  EXPECT_EQ(check_with("cuda:0", samedev::allow_cpu_scalar(tensor)), "passed");
  EXPECT_NE(check_with("cuda:0", samedev::allow_empty(tensor)), "passed");
  std::array<int64_t, 2> shape{3, 0};
  tensor.ndim = 2;
  tensor.shape = shape.data();
  EXPECT_NE(check_with("cuda:0", samedev::allow_cpu_scalar(tensor)), "passed");
  EXPECT_EQ(check_with("cuda:0", samedev::allow_empty(tensor)), "passed");
}

TEST(Traits, CompareEachPart) {
  const Layer good{tensor_on("cuda:0"), std::nullopt};
  const Layer bad{tensor_on("cuda:0"), tensor_on("cuda:1")};
  EXPECT_EQ(check_with("cuda:0", good), "passed");
  EXPECT_THAT(
      check_with("cuda:0", std::vector{good, bad}),
      HasSubstr("other[1][1] is on cuda:1"));
}

TEST(Traits, CanGiveADevice) {
  EXPECT_EQ(check_with("cuda:2", Buffer{2}), "passed");
  EXPECT_THAT(
      check_with("cuda:2", std::optional(Buffer{3})),
      HasSubstr("other is on cuda:3"));
}

TEST(Traits, FollowATypeThatHoldsItself) {
  const Tree leaf{tensor_on("cuda:1"), {}};
  EXPECT_THAT(
      check_with("cuda:0", Tree{tensor_on("cuda:0"), {leaf}}),
      HasSubstr("other[1][0][0] is on cuda:1"));
}

TEST(Traits, CanReturnMarkers) {
  EXPECT_EQ(check_with("cuda:0", Scaled{tensor_on("cpu", {})}), "passed");
  EXPECT_EQ(check_with("cuda:0", Scaled{tensor_on("cpu", {0})}), "passed");
  EXPECT_THAT(
      check_with("cuda:0", Scaled{tensor_on("cpu")}),
      HasSubstr("other[0] is on cpu"));
}

TEST(Lists, AreWalkedWithTheirIterators) {
  EXPECT_EQ(check_with("cuda:0", Batch{{tensor_on("cuda:0")}}), "passed");
  EXPECT_THAT(
      check_with("cuda:0", Batch{{tensor_on("cuda:1")}}),
      HasSubstr("other[0] is on cuda:1"));
}

TEST(Devices, HaveNoIndexOnTheCpuOrInManagedMemory) {
  EXPECT_EQ(check_with("cpu", c10::Device("cpu:0")), "passed");
  const DLDevice first{kDLCUDAManaged, 0};
  const DLDevice second{kDLCUDAManaged, 1};
  EXPECT_EQ(outcome([&] { SAMEDEV_CHECK(first, second); }), "passed");
}

TEST(Traits, AllocateNothing) {
  const Layer layer{tensor_on("cuda:1"), tensor_on("cuda:1")};
  const size_t before = samedev::test::allocation_count();
  SAMEDEV_CHECK(layer, Buffer{1}, dl_tensor(kDLCUDA, 1));
  EXPECT_EQ(samedev::test::allocation_count(), before);
}

} // namespace
