// Tests the one-line checks on ATen's tensors and containers.

#include <ATen/core/IListRef.h>
#include <ATen/core/ivalue.h>
#include <c10/util/OptionalArrayRef.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <samedev/torch.h>

#include <array>
#include <string>
#include <vector>

#include "allocation_count.h"
#include "named_devices.h"

namespace {

using samedev::test::outcome;
using samedev::test::tensor_on;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;
using OptionalTensor = std::optional<at::Tensor>;

template <class Holder>
std::string check_with(const at::Tensor& input, const Holder& other) {
  return outcome([&] { SAMEDEV_CHECK(input, other); });
}

class Checks : public testing::Test {
 protected:
  const at::Tensor cpu = tensor_on("cpu");
  const at::Tensor gpu0 = tensor_on("cuda:0");
  const at::Tensor gpu1 = tensor_on("cuda:1");

  // `holder` has tensors on cuda:0 only, except for cuda:1 at `place`.
  template <class Holder>
  void expect_stray(const Holder& holder, const std::string& place) {
    EXPECT_THAT(
        check_with(gpu0, holder),
        HasSubstr("but other" + place + " is on cuda:1 while input"));
  }
};

TEST_F(Checks, PassOnOneDevice) {
  EXPECT_EQ(check_with(gpu1, tensor_on("cuda:1")), "passed");
  EXPECT_EQ(check_with(cpu, tensor_on("cpu")), "passed");
  EXPECT_EQ(outcome([&] { SAMEDEV_CHECK(gpu1); }), "passed");
}

TEST_F(Checks, CompareTypeAndIndex) {
  EXPECT_THAT(check_with(gpu0, gpu1), HasSubstr("other is on cuda:1"));
  EXPECT_THAT(check_with(gpu0, cpu), HasSubstr("other is on cpu"));
  EXPECT_THAT(
      check_with(gpu0, tensor_on("xpu:0")), HasSubstr("other is on xpu:0"));
}

constexpr int fused_check_line = __LINE__ + 2;
void fused(const at::Tensor& x, at::TensorList ws, const OptionalTensor& b) {
  SAMEDEV_CHECK(x, ws, b);
}

TEST_F(Checks, NameTheOpTheSiteAndEveryArgument) {
  EXPECT_EQ(
      outcome([&] { fused(gpu0, {gpu0, at::Tensor(), gpu1}, std::nullopt); }),
      "fused: expected all tensors on one device, but ws[2] is on cuda:1 while "
      "x is on cuda:0 (checked at " __FILE__ ":" +
          std::to_string(fused_check_line) +
          ")\n"
          "  x: cuda:0\n"
          "  ws[0]: cuda:0\n"
          "  ws[1]: no tensor\n"
          "  ws[2]: cuda:1\n"
          "  b: no tensor");
}

template <class T>
void dispatched(const at::Tensor& x, const at::Tensor& y) {
  [&] { [&](auto /*dtype*/) { SAMEDEV_CHECK(x, y); }(T()); }();
}

TEST_F(Checks, NameTheOpAroundALambda) {
  EXPECT_THAT(
      outcome([&] { dispatched<std::pair<int, float>>(gpu0, gpu1); }),
      StartsWith("dispatched: expected"));
}

TEST_F(Checks, SkipWhatIsAbsent) {
  const at::Tensor undefined;
  const OptionalTensor absent;
  const OptionalTensor holds_undefined = undefined;
  const at::Tensor* null = nullptr;
  const std::vector<at::Tensor> empty;
  EXPECT_EQ(
      outcome([&] {
        SAMEDEV_CHECK(undefined, absent, gpu1, holds_undefined, null, empty);
      }),
      "passed");
  EXPECT_EQ(outcome([&] { SAMEDEV_CHECK(undefined, absent); }), "passed");
  EXPECT_THAT(
      outcome([&] { SAMEDEV_CHECK(undefined, gpu0, empty, gpu1); }),
      AllOf(
          HasSubstr("gpu1 is on cuda:1 while gpu0 is on cuda:0"),
          HasSubstr("empty: no tensor")));
}

TEST_F(Checks, SeeThroughOptionalsAndPointers) {
  expect_stray(OptionalTensor(gpu1), "");
  expect_stray(at::OptionalTensorRef(gpu1), "");
  expect_stray(&gpu1, "");
  expect_stray(static_cast<const at::TensorBase&>(gpu1), "");
}

TEST_F(Checks, SeeThroughEveryKindOfList) {
  const std::vector<at::Tensor> vector{gpu0, gpu1};
  const c10::List<at::Tensor> boxed(vector);
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): it is one of the kinds.
  const at::Tensor built_in[] = {gpu0, gpu1};
  expect_stray(vector, "[1]");
  expect_stray(boxed, "[1]");
  expect_stray(built_in, "[1]");
  expect_stray(std::array{gpu0, gpu1}, "[1]");
  expect_stray(at::TensorList(vector), "[1]");
  expect_stray(at::ITensorListRef(vector), "[1]");
  expect_stray(at::ITensorListRef(boxed), "[1]");
  expect_stray(at::ITensorListRef(boxed).materialize(), "[1]");
}

TEST_F(Checks, SeeThroughNesting) {
  const std::vector<at::Tensor> inner{gpu0, gpu1};
  const c10::List<OptionalTensor> boxed{std::nullopt, gpu0, gpu1};
  expect_stray(std::vector<std::vector<at::Tensor>>{{gpu0}, inner}, "[1][1]");
  expect_stray(
      c10::List<c10::List<at::Tensor>>({c10::List<at::Tensor>(inner)}),
      "[0][1]");
  expect_stray(std::vector<OptionalTensor>{std::nullopt, gpu1}, "[1]");
  expect_stray(boxed, "[2]");
  expect_stray(at::IOptTensorListRef(boxed), "[2]");
  expect_stray(std::optional(inner), "[1]");
  expect_stray(c10::OptionalArrayRef<at::Tensor>(inner), "[1]");
}

TEST_F(Checks, CompareTheElementsOfALoneList) {
  const std::vector<at::Tensor> xs{gpu1, gpu1, gpu0};
  EXPECT_THAT(
      outcome([&] { SAMEDEV_CHECK(xs); }),
      HasSubstr("xs[2] is on cuda:0 while xs[0] is on cuda:1"));
}

TEST_F(Checks, NameArgumentsThatContainCommas) {
  const auto second = [](int, const at::Tensor& tensor) { return tensor; };
  EXPECT_THAT(
      outcome([&] {
        SAMEDEV_CHECK(second(0, gpu0), std::array<at::Tensor, 1>{gpu1}, cpu);
      }),
      EndsWith(
          "\n  second(0, gpu0): cuda:0"
          "\n  std::array<at::Tensor, 1>{gpu1}[0]: cuda:1"
          "\n  cpu: cpu"));
}

TEST_F(Checks, EvaluateEachArgumentOnce) {
  int calls = 0;
  const auto counted = [&](const at::Tensor& tensor) {
    ++calls;
    return tensor;
  };
  SAMEDEV_CHECK(counted(gpu0), counted(gpu0));
  EXPECT_EQ(calls, 2);
  EXPECT_THROW(SAMEDEV_CHECK(counted(gpu0), counted(gpu1)), c10::Error);
  EXPECT_EQ(calls, 4);
  EXPECT_THROW(SAMEDEV_HOST(counted(gpu0)), c10::Error);
  EXPECT_EQ(calls, 5);
  SAMEDEV_ANY_DEVICE(counted(gpu0));
  EXPECT_EQ(calls, 6);
}

TEST_F(Checks, AllocateOnlyOnFailure) {
  const std::vector<std::vector<at::Tensor>> a_nested_list{{cpu, cpu}, {}};
  const c10::List<at::Tensor> a_boxed_list{cpu};
  const c10::List<OptionalTensor> a_list_of_optionals{cpu, std::nullopt};
  const size_t before = samedev::test::allocation_count();
  SAMEDEV_CHECK(cpu, a_nested_list, a_boxed_list, a_list_of_optionals);
  SAMEDEV_HOST(cpu, a_nested_list, a_boxed_list, a_list_of_optionals);
  SAMEDEV_CHECK(samedev::allow_empty(cpu), samedev::allow_cpu_scalar(cpu));
  EXPECT_EQ(samedev::test::allocation_count(), before);

  EXPECT_THROW(SAMEDEV_CHECK(cpu, gpu0), c10::Error);
  EXPECT_GT(samedev::test::allocation_count(), before);
}

void gather(const at::Tensor& offsets, at::TensorList sizes) {
  SAMEDEV_HOST(offsets, sizes);
}

TEST_F(Checks, HostAcceptsOnlyTheCpu) {
  EXPECT_EQ(outcome([&] { gather(cpu, {cpu, at::Tensor()}); }), "passed");
  EXPECT_THAT(
      outcome([&] { gather(cpu, {cpu, gpu1}); }),
      StartsWith(
          "gather: expected tensors on the CPU, but sizes[1] is on cuda:1"));
  EXPECT_THAT(
      outcome([&] { gather(tensor_on("meta"), {}); }),
      HasSubstr("offsets is on meta"));
}

TEST_F(Checks, LetACpuScalarPassOnlyIfMarked) {
  using samedev::allow_cpu_scalar;
  const at::Tensor scalar = tensor_on("cpu", {});
  EXPECT_THAT(check_with(gpu0, scalar), HasSubstr("other is on cpu"));
  EXPECT_EQ(check_with(gpu0, allow_cpu_scalar(scalar)), "passed");
  EXPECT_EQ(check_with(gpu0, allow_cpu_scalar(gpu0)), "passed");
  EXPECT_EQ(check_with(cpu, allow_cpu_scalar(scalar)), "passed");
  for (const auto& other :
       {tensor_on("cpu", {1}),
        tensor_on("cpu", {0}),
        tensor_on("cuda:1", {})}) {
    EXPECT_NE(check_with(gpu0, allow_cpu_scalar(other)), "passed");
  }
}

TEST_F(Checks, LetAnEmptyTensorPassOnlyIfMarked) {
  using samedev::allow_empty;
  for (const auto& empty :
       {tensor_on("cpu", {0}), tensor_on("cuda:1", {3, 0})}) {
    EXPECT_NE(check_with(gpu0, empty), "passed");
    EXPECT_EQ(check_with(gpu0, allow_empty(empty)), "passed");
  }
  EXPECT_NE(check_with(gpu0, allow_empty(gpu1)), "passed");
  EXPECT_NE(check_with(gpu0, allow_empty(tensor_on("cpu", {}))), "passed");
}

TEST_F(Checks, ApplyAMarkerToItsArgumentAlone) {
  using samedev::allow_cpu_scalar;
  const at::Tensor scalar = tensor_on("cpu", {});
  const std::vector<OptionalTensor> scales{
      scalar, tensor_on("cuda:1", {0}), std::nullopt, gpu0};
  EXPECT_EQ(
      outcome([&] {
        SAMEDEV_CHECK(samedev::allow_empty(allow_cpu_scalar(scales)), gpu0);
      }),
      "passed");
  EXPECT_THAT(
      outcome([&] {
        SAMEDEV_CHECK(samedev::allow_empty(allow_cpu_scalar(scales)), scalar);
      }),
      AllOf(
          HasSubstr("scalar is on cpu while scales[3] is on cuda:0"),
          EndsWith(
              "\n  scales[0]: cpu (allowed as a CPU scalar)"
              "\n  scales[1]: cuda:1 (allowed as empty)"
              "\n  scales[2]: no tensor"
              "\n  scales[3]: cuda:0"
              "\n  scalar: cpu")));
}

TEST_F(Checks, AnyDeviceAcceptsAMix) {
  EXPECT_EQ(outcome([&] { SAMEDEV_ANY_DEVICE(cpu, gpu0, gpu1); }), "passed");
}

} // namespace
