#include "../runtime/allocation_count.h"
#include "expect_error.h"

#include <samedev/from_blob.h>
#include <samedev/host_buffer.h>
#include <samedev/tensor_view.h>

#include <complex>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace {
struct alignas(16) Float4 {
  float lanes[4];
};
} // namespace

template <>
struct samedev::DTypeOf<Float4> {
  static constexpr DType value{DTypeCode::Float, 32, 4};
};

namespace samedev::test {
namespace {

constexpr Device cpu = DeviceType::CPU;
constexpr DType float32 = dtype_of<float>;
alignas(16) float memory[24];

static_assert(std::is_trivially_copyable_v<TensorView>);

TEST(DType, NamesTheTypesOfCpp) {
  EXPECT_EQ(dtype_of<bool>.str(), "bool");
  EXPECT_EQ(dtype_of<int8_t>.str(), "int8");
  EXPECT_EQ(dtype_of<const uint16_t>.str(), "uint16");
  EXPECT_EQ(dtype_of<long long>.str(), "int64");
  EXPECT_EQ(dtype_of<double>.str(), "float64");
  EXPECT_EQ(dtype_of<std::complex<float>>.str(), "complex64");
  EXPECT_EQ(dtype_of<Float4>.str(), "float32x4");
}

TEST(DType, KnowsSizesAndAlignments) {
  EXPECT_EQ(dtype_of<std::complex<double>>.itemsize(), 16);
  EXPECT_EQ(dtype_of<std::complex<double>>.alignment(), 8);
  EXPECT_EQ(dtype_of<Float4>.itemsize(), 16);
  EXPECT_EQ((DType{DTypeCode::Float4E2M1FN, 4, 2}.itemsize()), 1);
  EXPECT_EQ((DType{DTypeCode::Float6E2M3FN, 6}.alignment()), 1);
}

TEST(TensorView, IsRowMajorWithoutStrides) {
  const TensorView view = from_blob(memory, {2, 3, 4}, cpu);
  EXPECT_EQ(view.data(), memory);
  EXPECT_EQ(view.device(), cpu);
  EXPECT_EQ(view.dtype(), float32);
  EXPECT_EQ(view.dim(), 3);
  EXPECT_EQ(view.numel(), 24);
  EXPECT_EQ(view.sizes().str(), "[2, 3, 4]");
  EXPECT_EQ(view.strides().str(), "[12, 4, 1]");
  EXPECT_EQ(view.memory_kind(), MemoryKind::Ordinary);
}

TEST(TensorView, CountsDimensionsFromEitherEnd) {
  const TensorView view = from_blob(memory, {2, 3}, {1, 2}, cpu);
  EXPECT_EQ(view.size(0), 2);
  EXPECT_EQ(view.size(-1), 3);
  EXPECT_EQ(view.stride(-2), 1);
  EXPECT_ERROR(view.size(2), "sizes [2, 3] has no dimension 2");
  EXPECT_ERROR(view.stride(-3), "no dimension -3");
}

TEST(TensorView, HoldsAScalar) {
  const TensorView view = from_blob(memory, {}, cpu);
  EXPECT_EQ(view.dim(), 0);
  EXPECT_EQ(view.numel(), 1);
  EXPECT_TRUE(view.is_contiguous());
}

TEST(TensorView, NeedsNoMemoryWhenEmpty) {
  const TensorView view(nullptr, {2, 0, 3}, {}, float32, cpu);
  EXPECT_EQ(view.numel(), 0);
  EXPECT_EQ(view.strides().str(), "[3, 3, 1]");
  EXPECT_EQ(view.data<float>(), nullptr);
}

TEST(TensorView, IsContiguousAsInATen) {
  const auto contiguous = [](IntSpan sizes, IntSpan strides) {
    return from_blob(memory + 12, sizes, strides, cpu).is_contiguous();
  };
  EXPECT_TRUE(contiguous({2, 3}, {3, 1}));
  EXPECT_TRUE(contiguous({2, 1, 3}, {3, INT64_MIN, 1}));
  EXPECT_TRUE(contiguous({0, 3}, {7, 7}));
  EXPECT_FALSE(contiguous({2, 3}, {1, 2}));
  EXPECT_FALSE(contiguous({2, 3}, {4, 1}));
  EXPECT_FALSE(contiguous({2, 3}, {0, 1}));
  EXPECT_FALSE(contiguous({3}, {-1}));
}

TEST(TensorView, KeepsItsOwnSizes) {
  std::vector<int64_t> sizes{2, 3};
  const TensorView view = from_blob(memory, sizes, cpu);
  EXPECT_EQ(view.sizes(), sizes);
  sizes[0] = 9;
  EXPECT_NE(view.sizes(), sizes);
}

TEST(TensorView, AllocatesNothing) {
  const size_t before = allocation_count();
  const TensorView view = from_blob(memory, {2, 3}, {1, 2}, cpu);
  const std::array<TensorView, 2> copies{
      view, from_host_buffer(memory, sizeof(memory), float32)};
  const bool read = copies[0].size(-1) == 3 && copies[1].is_contiguous() &&
      view.mutable_data<float>() == memory;
  EXPECT_EQ(allocation_count(), before);
  EXPECT_TRUE(read);
  // The count is live.
  EXPECT_EQ(std::vector<int>(100).size(), 100U);
  EXPECT_GT(allocation_count(), before);
}

TEST(TensorView, GivesDataOnlyAsItsOwnType) {
  const TensorView view = from_blob(memory, {4}, cpu);
  EXPECT_ERROR(view.data<int32_t>(), "of int32, but it holds float32");
  EXPECT_ERROR(view.mutable_data<double>(), "of float64");
  const TensorView vectors(memory + 1, {2}, {}, dtype_of<Float4>, cpu);
  EXPECT_ERROR(vectors.data<Float4>(), "needs a multiple of 16");
}

TEST(TensorView, OfConstMemoryIsReadOnly) {
  const float* constant = memory;
  const TensorView view = from_blob(constant, {4}, cpu);
  EXPECT_TRUE(view.is_read_only());
  EXPECT_EQ(view.data<float>(), memory);
  EXPECT_ERROR(view.mutable_data(), "read-only");
}

TEST(TensorView, RefusesBadSizes) {
  EXPECT_ERROR(from_blob(memory, {2, -3}, cpu), "[2, -3] include a negative");
  EXPECT_ERROR(from_blob(memory, {0, -3}, cpu), "negative");
  EXPECT_ERROR(from_blob(memory, {1LL << 32, 1LL << 32}, cpu), "overflow");
  EXPECT_ERROR(from_blob(memory, {1LL << 61}, {0}, cpu), "overflow");
  EXPECT_ERROR(from_blob(memory, {0, INT64_MAX, 2}, cpu), "overflow");
  EXPECT_ERROR(from_blob(memory, {2, 3}, {1}, cpu), "differ in length");
  EXPECT_EQ(from_blob(memory, std::vector<int64_t>(64, 1), cpu).dim(), 64);
  EXPECT_ERROR(
      from_blob(memory, std::vector<int64_t>(65, 1), cpu), "at most 64");
}

TEST(TensorView, RefusesStridesThatLeaveTheAddressSpace) {
  const char* message = "reach outside the address space";
  EXPECT_ERROR(from_blob(memory, {2}, {INT64_MAX}, cpu), message);
  EXPECT_ERROR(from_blob(memory, {2}, {INT64_MIN}, cpu), message);
  EXPECT_ERROR(from_blob(memory, {2, 2}, {1LL << 60, 1LL << 60}, cpu), message);
  EXPECT_ERROR(from_blob(memory, {2}, {-(1LL << 58)}, cpu), message);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  auto* top = reinterpret_cast<float*>(UINTPTR_MAX - 15);
  EXPECT_ERROR(from_blob(top, {8}, cpu), message);
}

TEST(TensorView, RefusesBadPointersAndTypes) {
  EXPECT_ERROR(TensorView(nullptr, {}, {}, float32, cpu), "pointer is null");
  EXPECT_ERROR(
      TensorView(memory + 1, {2}, {}, dtype_of<double>, cpu),
      "misaligned: float64 needs a multiple of 8");
  for (const DType dtype :
       {DType{DTypeCode::Float, 0},
        DType{DTypeCode::Int, 24},
        DType{DTypeCode::Float, 32, 0},
        DType{DTypeCode::Float6E2M3FN, 8}}) {
    EXPECT_ERROR(TensorView(memory, {1}, {}, dtype, cpu), "there is no dtype");
  }
}

TEST(TensorView, RefusesAnImpossiblePlace) {
  const auto on = [](Device device, MemoryKind kind) {
    return TensorView(memory, {1}, {}, float32, device, Access::ReadOnly, kind);
  };
  EXPECT_ERROR(on(DeviceType::CUDA, MemoryKind::Ordinary), "device's index");
  EXPECT_ERROR(on({DeviceType::CUDA, 0}, MemoryKind::Pinned), "on the CPU");
  EXPECT_ERROR(on(cpu, MemoryKind::Managed), "belongs to a GPU");
}

TEST(HostBuffer, SharesTheWholeBuffer) {
  float values[] = {1, 2, 3};
  const TensorView view = from_host_buffer(values, sizeof(values), float32);
  EXPECT_EQ(view.sizes().str(), "[3]");
  EXPECT_EQ(view.device(), cpu);
  view.mutable_data<float>()[2] = 7;
  EXPECT_EQ(values[2], 7);
}

TEST(HostBuffer, TakesACountInElementsAndAnOffsetInBytes) {
  const TensorView view = from_host_buffer(memory, 30, float32, 5, 8);
  EXPECT_EQ(view.data(), memory + 2);
  EXPECT_EQ(view.numel(), 5);
  EXPECT_EQ(from_host_buffer(memory, 32, float32, -1, 8).numel(), 6);
}

TEST(HostBuffer, MayBeEmpty) {
  EXPECT_EQ(from_host_buffer(memory, 32, float32, -1, 32).numel(), 0);
  EXPECT_EQ(from_host_buffer(memory, 32, float32, 0).numel(), 0);
  std::vector<char> none;
  EXPECT_EQ(from_host_buffer(none.data(), 0, float32).numel(), 0);
}

TEST(HostBuffer, IsReadOnlyIfConst) {
  const float* constant = memory;
  EXPECT_TRUE(from_host_buffer(constant, 8, float32).is_read_only());
}

TEST(HostBuffer, RefusesWhatDoesNotFit) {
  const auto part = [](int64_t count, int64_t offset) {
    return from_host_buffer(memory, 30, float32, count, offset);
  };
  EXPECT_ERROR(part(-1, 0), "do not hold a whole number of elements");
  EXPECT_ERROR(part(6, 8), "22 bytes after offset 8 do not hold 6 elements");
  EXPECT_ERROR(part(INT64_MAX, 0), "do not hold");
  EXPECT_ERROR(part(-2, 0), "count -2");
  EXPECT_ERROR(part(0, 31), "offset 31 is outside a buffer of 30 bytes");
  EXPECT_ERROR(part(1, -4), "offset -4");
  EXPECT_ERROR(part(1, 2), "misaligned");
  EXPECT_ERROR(from_host_buffer(memory, SIZE_MAX, float32), "overflows");
  EXPECT_ERROR(from_host_buffer(memory, 8, {DTypeCode::Int, 0}), "no dtype");
  void* null = nullptr;
  EXPECT_ERROR(from_host_buffer(null, 8, float32, 1, 4), "buffer is null");
}

} // namespace
} // namespace samedev::test
