#include "expect_error.h"
#include "four_gpus.h"

#include <samedev/dlpack.h>

#include <type_traits>
#include <utility>

namespace samedev::test {
namespace {

static_assert(!std::is_copy_constructible_v<ImportedTensor>);

class DLPack : public FourGpus {
 protected:
  template <typename Managed>
  Managed manage() {
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): set below
    Managed managed{};
    managed.dl_tensor = tensor;
    managed.manager_ctx = &deletions;
    managed.deleter = [](Managed* self) {
      ++*static_cast<int*>(self->manager_ctx);
    };
    if constexpr (std::is_same_v<Managed, DLManagedTensorVersioned>) {
      managed.version = {DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION};
    }
    return managed;
  }

  static TensorView view_of(DLManagedTensorVersioned managed) {
    const ImportedTensor imported = from_dlpack(&managed);
    return imported.view();
  }

  alignas(16) float memory[16] = {};
  int64_t shape[2] = {2, 3};
  int64_t strides[2] = {1, 2};
  DLTensor tensor{memory, {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, shape, strides, 0};
  int deletions = 0;
};

TEST_F(DLPack, ReadsStridesInElementsAndTheOffsetInBytes) {
  tensor.byte_offset = 8;
  const TensorView view = from_dlpack(tensor);
  EXPECT_EQ(view.data<float>(), memory + 2);
  EXPECT_EQ(view.sizes().str(), "[2, 3]");
  EXPECT_EQ(view.strides().str(), "[1, 2]");
  EXPECT_EQ(view.device(), Device(DeviceType::CPU));
}

TEST_F(DLPack, NullStridesAreRowMajorUntilVersion12) {
  tensor.strides = nullptr;
  EXPECT_EQ(from_dlpack(tensor).strides().str(), "[3, 1]");
  auto managed = manage<DLManagedTensorVersioned>();
  managed.version.minor = 1;
  EXPECT_EQ(view_of(managed).strides().str(), "[3, 1]");
  managed.version.minor = 2;
  EXPECT_ERROR(view_of(managed), "strides is null");
}

TEST_F(DLPack, AScalarNeedsNoShapeOrStrides) {
  tensor.ndim = 0;
  tensor.shape = tensor.strides = nullptr;
  EXPECT_EQ(view_of(manage<DLManagedTensorVersioned>()).numel(), 1);
}

TEST_F(DLPack, AnEmptyTensorNeedsNoData) {
  shape[0] = 0;
  tensor.data = nullptr;
  tensor.byte_offset = 4;
  EXPECT_EQ(from_dlpack(tensor).data(), nullptr);
}

TEST_F(DLPack, TakesAGpusIndexFromTheTensor) {
  tensor.device = {kDLCUDA, 3};
  EXPECT_EQ(from_dlpack(tensor).device(), gpu(3));
  tensor.device = {kDLROCM, 2};
  EXPECT_EQ(from_dlpack(tensor).device(), Device(DeviceType::HIP, 2));
}

TEST_F(DLPack, PinnedMemoryIsOnTheCpu) {
  for (const DLDeviceType type : {kDLCUDAHost, kDLROCMHost}) {
    tensor.device = {type, 0};
    EXPECT_TRUE(from_dlpack(tensor).device().is_cpu());
    EXPECT_EQ(from_dlpack(tensor).memory_kind(), MemoryKind::Pinned);
  }
}

TEST_F(DLPack, ManagedMemoryIsOnItsPointersGpu) {
  tensor.device = {kDLCUDAManaged, 0};
  EXPECT_ERROR(from_dlpack(tensor), "not to CUDA's managed memory");
  tensor.data = allocate(2);
  EXPECT_ERROR(from_dlpack(tensor), "not to CUDA's managed memory");
  tensor.data = allocate(2, MemoryKind::Managed);
  EXPECT_EQ(from_dlpack(tensor).device(), gpu(2));
  EXPECT_EQ(from_dlpack(tensor).memory_kind(), MemoryKind::Managed);
}

TEST_F(DLPack, EmptyManagedMemoryIsOnTheCurrentGpu) {
  tensor.device = {kDLCUDAManaged, 0};
  tensor.data = nullptr;
  shape[1] = 0;
  const DeviceGuard guard(gpu(1));
  EXPECT_EQ(from_dlpack(tensor).device(), gpu(1));
}

TEST_F(DLPack, NamesTypesByTheHeadersCodes) {
  const std::pair<DLDataType, const char*> types[] = {
      {{kDLInt, 8, 4}, "int8x4"},
      {{kDLUInt, 64, 1}, "uint64"},
      {{kDLFloat, 16, 1}, "float16"},
      {{kDLOpaqueHandle, 64, 1}, "opaque64"},
      {{kDLBfloat, 16, 1}, "bfloat16"},
      {{kDLComplex, 128, 1}, "complex128"},
      {{kDLBool, 8, 1}, "bool"},
      {{kDLFloat8_e3m4, 8, 1}, "float8_e3m4"},
      {{kDLFloat8_e4m3, 8, 1}, "float8_e4m3"},
      {{kDLFloat8_e4m3b11fnuz, 8, 1}, "float8_e4m3b11fnuz"},
      {{kDLFloat8_e4m3fn, 8, 1}, "float8_e4m3fn"},
      {{kDLFloat8_e4m3fnuz, 8, 1}, "float8_e4m3fnuz"},
      {{kDLFloat8_e5m2, 8, 1}, "float8_e5m2"},
      {{kDLFloat8_e5m2fnuz, 8, 1}, "float8_e5m2fnuz"},
      {{kDLFloat8_e8m0fnu, 8, 1}, "float8_e8m0fnu"},
      {{kDLFloat6_e2m3fn, 6, 4}, "float6_e2m3fnx4"},
      {{kDLFloat6_e3m2fn, 6, 4}, "float6_e3m2fnx4"},
      {{kDLFloat4_e2m1fn, 4, 2}, "float4_e2m1fnx2"}};
  for (const auto& [type, name] : types) {
    tensor.dtype = type;
    EXPECT_EQ(from_dlpack(tensor).dtype().str(), name);
  }
}

TEST_F(DLPack, ASubByteTypeMustFillItsBytes) {
  tensor.dtype = {kDLFloat4_e2m1fn, 4, 1};
  auto managed = manage<DLManagedTensorVersioned>();
  EXPECT_ERROR(view_of(managed), "sub-byte");
  managed.flags = DLPACK_FLAG_BITMASK_IS_SUBBYTE_TYPE_PADDED;
  EXPECT_EQ(view_of(managed).dtype().itemsize(), 1);
  managed.dl_tensor.dtype.lanes = 2;
  EXPECT_ERROR(view_of(managed), "sub-byte");
}

TEST_F(DLPack, HonoursTheReadOnlyFlag) {
  auto managed = manage<DLManagedTensorVersioned>();
  managed.flags = DLPACK_FLAG_BITMASK_IS_COPIED;
  EXPECT_FALSE(view_of(managed).is_read_only());
  managed.flags |= DLPACK_FLAG_BITMASK_READ_ONLY;
  EXPECT_TRUE(view_of(managed).is_read_only());
}

TEST_F(DLPack, RefusesMalformedTensors) {
  const DLTensor valid = tensor;
  const auto expect_refusal = [&](const char* message) {
    EXPECT_ERROR(from_dlpack(tensor), message) << message;
    tensor = valid;
  };
  tensor.ndim = -1;
  expect_refusal("ndim is negative");
  tensor.ndim = INT32_MAX;
  expect_refusal("at most 64");
  tensor.shape = nullptr;
  expect_refusal("shape is null");
  tensor.byte_offset = 2;
  expect_refusal("misaligned");
  tensor.byte_offset = UINT64_MAX - 3;
  expect_refusal("byte_offset");
  tensor.dtype.code = 200;
  expect_refusal("no dtype (code 200");
  tensor.dtype.lanes = 0;
  expect_refusal("no dtype");
  tensor.device = {kDLMetal, 0};
  expect_refusal("device type 8");
  tensor.device = {kDLCUDA, -1};
  expect_refusal("index");
  tensor.data = nullptr;
  tensor.byte_offset = 256;
  expect_refusal("pointer is null");
  shape[1] = -3;
  expect_refusal("negative");
}

TEST_F(DLPack, AnotherMajorVersionIsOnlyDeleted) {
  // Reading these fields would crash.
  tensor.shape = reinterpret_cast<int64_t*>(8);
  for (const uint32_t major : {0U, 2U}) {
    deletions = 0;
    auto managed = manage<DLManagedTensorVersioned>();
    managed.version = {major, 7};
    EXPECT_ERROR(from_dlpack(&managed), ".7, and only 1.x can be read");
    EXPECT_EQ(deletions, 1);
  }
}

TEST_F(DLPack, ANewerMinorVersionIsRead) {
  auto managed = manage<DLManagedTensorVersioned>();
  managed.version.minor = 99;
  EXPECT_EQ(view_of(managed).numel(), 6);
}

TEST_F(DLPack, NumbersStreamsDifferentlyOnCudaAndRocm) {
  const Device rocm(DeviceType::HIP, 0);
  EXPECT_EQ(dlpack_stream_number(Stream::legacy_default(gpu(0))), 1U);
  EXPECT_EQ(dlpack_stream_number(Stream::per_thread_default(gpu(0))), 2U);
  EXPECT_EQ(dlpack_stream_number(Stream(gpu(0), 0x7000)), 0x7000U);
  EXPECT_EQ(dlpack_stream_number(Stream(rocm, 0)), 0U);
  EXPECT_EQ(dlpack_stream_number(Stream::legacy_default(rocm)), 0U);
  EXPECT_EQ(dlpack_stream_number(Stream(rocm, 0x7000)), 0x7000U);
  EXPECT_ERROR(
      dlpack_stream_number(Stream::per_thread_default(rocm)), "no number");
}

template <typename Managed>
class DLPackDeleter : public DLPack {};
using ManagedTypes = testing::Types<DLManagedTensor, DLManagedTensorVersioned>;
TYPED_TEST_SUITE(DLPackDeleter, ManagedTypes, );

TYPED_TEST(DLPackDeleter, RunsOnceAfterTheLastMove) {
  auto managed = this->template manage<TypeParam>();
  {
    ImportedTensor first = from_dlpack(&managed);
    const ImportedTensor second = std::move(first);
    EXPECT_EQ(second.view().data(), this->memory);
    EXPECT_EQ(this->deletions, 0);
  }
  EXPECT_EQ(this->deletions, 1);
}

TYPED_TEST(DLPackDeleter, RunsWhenTheTensorIsReplaced) {
  auto first = this->template manage<TypeParam>();
  auto second = first;
  {
    ImportedTensor imported = from_dlpack(&first);
    imported = from_dlpack(&second);
    EXPECT_EQ(this->deletions, 1);
  }
  EXPECT_EQ(this->deletions, 2);
}

TYPED_TEST(DLPackDeleter, RunsOnceWhenTheImportFails) {
  this->tensor.data = nullptr;
  auto managed = this->template manage<TypeParam>();
  EXPECT_ERROR(from_dlpack(&managed), "pointer is null");
  EXPECT_EQ(this->deletions, 1);
}

TYPED_TEST(DLPackDeleter, MayBeNullThoughTheTensorMayNot) {
  auto managed = this->template manage<TypeParam>();
  managed.deleter = nullptr;
  const ImportedTensor imported = from_dlpack(&managed);
  EXPECT_EQ(imported.view().numel(), 6);
  EXPECT_ERROR(from_dlpack(static_cast<TypeParam*>(nullptr)), "is null");
}

} // namespace
} // namespace samedev::test
