#include "expect_error.h"
#include "four_gpus.h"

#include <samedev/cuda_array_interface.h>

#include <memory>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

namespace samedev::test {
namespace {

using Ints = std::vector<int64_t>;

class ArrayInterface : public FourGpus {
 protected:
  void SetUp() override {
    FourGpus::SetUp();
    memory = allocate(1);
    array.shape = {2, 3};
    array.typestr = "<f4";
    array.data = memory;
  }

  TensorView view(const ConsumerStream& consumer = {}) const {
    const ImportedTensor imported = from_cuda_array_interface(array, consumer);
    return imported.view();
  }

  CudaArrayInterface& add_mask(Ints shape) {
    const auto mask = std::make_shared<CudaArrayInterface>();
    mask->shape = std::move(shape);
    mask->typestr = "|b1";
    mask->data = allocate(1);
    array.mask = mask;
    return *mask;
  }

  float* memory = nullptr;
  CudaArrayInterface array;
};

TEST_F(ArrayInterface, ReadsVersions0To3) {
  for (array.version = 0; array.version <= 3; ++array.version) {
    EXPECT_EQ(view().data<float>(), memory);
    EXPECT_EQ(view().sizes().str(), "[2, 3]");
    EXPECT_EQ(view().strides().str(), "[3, 1]");
  }
  EXPECT_ERROR(view(), "of version 4, and only 0 to 3");
  array.version = -1;
  EXPECT_ERROR(view(), "of version -1");
}

TEST_F(ArrayInterface, FindsTheDeviceFromThePointer) {
  array.data = allocate(3) + 5;
  EXPECT_EQ(view().device(), gpu(3));
  EXPECT_EQ(view().data(), array.data);
  EXPECT_EQ(view().memory_kind(), MemoryKind::Ordinary);
  array.data = allocate(2, MemoryKind::Managed);
  EXPECT_EQ(view().device(), gpu(2));
  EXPECT_EQ(view().memory_kind(), MemoryKind::Managed);
  array.data = allocate(2, MemoryKind::Pinned);
  EXPECT_TRUE(view().device().is_cpu());
  EXPECT_EQ(view().data(), array.data);
  EXPECT_EQ(view().memory_kind(), MemoryKind::Pinned);
}

TEST_F(ArrayInterface, RefusesAPointerThatIsNotCudas) {
  double_fail_next("cudaPointerGetAttributes", cudaErrorInvalidValue);
  EXPECT_ERROR(view(), "not to memory that CUDA allocated");
  double_fail_next("cudaPointerGetAttributes", cudaErrorLaunchFailure);
  EXPECT_ERROR(view(), "cannot find the GPU of a pointer");
  float host[6];
  array.data = host;
  EXPECT_ERROR(view(), "not to memory that CUDA allocated");
  array.data = nullptr;
  EXPECT_ERROR(view(), "null, but the array is not empty");
}

TEST_F(ArrayInterface, AnEmptyArrayIsWhereItsConsumerIs) {
  array.shape = {0, 3};
  EXPECT_EQ(view().device(), gpu(1));
  const DeviceGuard guard(gpu(2));
  float stale = 0;
  for (float* pointer : {static_cast<float*>(nullptr), &stale}) {
    array.data = pointer;
    EXPECT_EQ(view().device(), gpu(2));
    EXPECT_EQ(view(new_stream(3)).device(), gpu(3));
    EXPECT_EQ(view().data(), nullptr);
  }
}

TEST_F(ArrayInterface, StridesAreInBytes) {
  array.data = memory + 8;
  array.strides = Ints{4, 8};
  EXPECT_EQ(view().strides().str(), "[1, 2]");
  array.strides = Ints{0, -4};
  EXPECT_EQ(view().strides().str(), "[0, -1]");
}

TEST_F(ArrayInterface, AStrideThatIsSteppedAlongIsWholeElements) {
  array.strides = Ints{-13, 4};
  EXPECT_ERROR(view(), "[-13, 4] are not multiples of the item size, 4");
  array.shape = {1, 3};
  EXPECT_EQ(view().strides().str(), "[3, 1]");
  array.shape = {2, 0};
  EXPECT_EQ(view().numel(), 0);
}

TEST_F(ArrayInterface, RefusesMalformedLayouts) {
  array.strides = Ints{};
  EXPECT_ERROR(view(), "differ in length");
  array.strides = Ints{INT64_MIN, 4};
  EXPECT_ERROR(view(), "outside the address space");
  array.strides.reset();
  array.shape = {INT64_MAX, 2};
  EXPECT_ERROR(view(), "overflow");
  array.shape = {-1};
  EXPECT_ERROR(view(), "negative");
  array.shape = Ints(65, 1);
  EXPECT_ERROR(view(), "at most 64");
  array.shape = {1};
  array.data = reinterpret_cast<char*>(memory) + 1;
  EXPECT_ERROR(view(), "misaligned");
}

TEST_F(ArrayInterface, ReadsTypestr) {
  const std::pair<const char*, const char*> types[] = {
      {"|b1", "bool"},
      {">i1", "int8"},
      {"<u2", "uint16"},
      {"=i8", "int64"},
      {"<f2", "float16"},
      {"<c16", "complex128"},
      {"<V2", "opaque8x2"}};
  for (const auto& [typestr, name] : types) {
    array.typestr = typestr;
    EXPECT_EQ(view().dtype().str(), name);
  }
}

TEST_F(ArrayInterface, RefusesOtherTypestrs) {
  array.typestr = ">f4";
  EXPECT_ERROR(view(), "typestr '>f4' is not in this machine's byte order");
  for (const char* typestr :
       {"",
        "f4",
        "<f",
        "<f0",
        "<f-4",
        "<f4 ",
        "<f16",
        "<i3",
        "<i36",
        "|b2",
        "|O8",
        "<U4",
        "<M8[ns]",
        "|V0",
        "<i99999999999999999999"}) {
    array.typestr = typestr;
    EXPECT_ERROR(view(), "'" + array.typestr + "' is not a supported");
  }
}

TEST_F(ArrayInterface, HonoursTheReadOnlyFlag) {
  EXPECT_FALSE(view().is_read_only());
  array.read_only = true;
  EXPECT_TRUE(view().is_read_only());
}

TEST_F(ArrayInterface, NeverDropsAMaskInSilence) {
  EXPECT_FALSE(from_masked_cuda_array_interface(array).mask);
  add_mask({2, 3});
  EXPECT_ERROR(view(), "has a mask");
}

TEST_F(ArrayInterface, BroadcastsTheMask) {
  const std::pair<Ints, const char*> cases[] = {
      {{2, 3}, "[3, 1]"}, {{3}, "[0, 1]"}, {{2, 1}, "[1, 0]"}, {{}, "[0, 0]"}};
  for (const auto& [shape, strides] : cases) {
    const void* data = add_mask(shape).data;
    const MaskedTensor masked = from_masked_cuda_array_interface(array);
    EXPECT_EQ(masked.values.view().data(), memory);
    EXPECT_EQ(masked.mask.value().view().data(), data);
    EXPECT_EQ(masked.mask->view().sizes().str(), "[2, 3]");
    EXPECT_EQ(masked.mask->view().strides().str(), strides);
  }
}

TEST_F(ArrayInterface, RefusesAMalformedMask) {
  for (const Ints& shape : {Ints{2}, Ints{1, 2, 3}}) {
    add_mask(shape);
    EXPECT_ERROR(
        from_masked_cuda_array_interface(array), "not broadcast to [2, 3]");
  }
  add_mask({3}).mask = std::make_shared<CudaArrayInterface>();
  EXPECT_ERROR(from_masked_cuda_array_interface(array), "a mask of its own");
}

TEST_F(ArrayInterface, WaitsForTheMasksStreamToo) {
  const Stream producer = new_stream(1);
  const Stream consumer = new_stream(1);
  add_mask({3}).stream = producer.handle();
  const int produced = launch(producer);
  const MaskedTensor masked = from_masked_cuda_array_interface(array, consumer);
  EXPECT_TRUE(double_precedes(produced, launch(consumer)));
}

TEST_F(ArrayInterface, OrdersBothWaysForEachStreamNumber) {
  const std::pair<uintptr_t, Stream> defaults[] = {
      {1, Stream::legacy_default(gpu(1))},
      {2, Stream::per_thread_default(gpu(1))}};
  const Stream own = new_stream(1);
  for (const auto& [number, producer] :
       {defaults[0], defaults[1], std::pair(own.handle(), own)}) {
    for (const Stream consumer : {new_stream(1), new_stream(2)}) {
      array.stream = number;
      const int produced = launch(producer);
      int consumed = 0;
      {
        const ImportedTensor held = from_cuda_array_interface(array, consumer);
        consumed = launch(consumer);
      }
      EXPECT_TRUE(double_precedes(produced, consumed)) << number;
      EXPECT_TRUE(double_precedes(consumed, launch(producer))) << number;
      EXPECT_FALSE(double_host_waited_for(produced));
      EXPECT_EQ(current_device(), gpu(0));
    }
  }
}

TEST_F(ArrayInterface, TheConsumerIsByDefaultTheLegacyStreamOfTheArraysGpu) {
  const Stream producer = new_stream(1);
  array.stream = producer.handle();
  const int produced = launch(producer);
  const ImportedTensor held = from_cuda_array_interface(array);
  EXPECT_TRUE(
      double_precedes(produced, launch(Stream::legacy_default(gpu(1)))));
}

TEST_F(ArrayInterface, OrdersNothingWhereThereIsNoNeed) {
  const Stream stream = new_stream(1);
  view(stream);
  array.stream = stream.handle();
  view(stream);
  view(ConsumerStream::unordered());
  array.shape = {0};
  view(new_stream(1));
  EXPECT_EQ(double_call_count("cudaEventRecord"), 0);
  EXPECT_EQ(double_call_count("cudaStreamSynchronize"), 0);
}

TEST_F(ArrayInterface, RefusesStream0AndAStreamThatIsNone) {
  array.stream = 0;
  EXPECT_ERROR(view(), "stream 0 is ambiguous");
  array.stream = 0x7000;
  EXPECT_ERROR(view(), "cudaErrorInvalidResourceHandle");
}

TEST_F(ArrayInterface, WaitsForAStreamOfAnotherGpuThanTheMemorys) {
  const Stream producer = new_stream(3);
  const Stream consumer = new_stream(1);
  array.stream = producer.handle();
  const int produced = launch(producer);
  std::optional held = from_cuda_array_interface(array, consumer);
  const int consumed = launch(consumer);
  held.reset();
  EXPECT_TRUE(double_precedes(produced, consumed));
  EXPECT_TRUE(double_precedes(consumed, launch(producer)));
}

TEST_F(ArrayInterface, TheHostWaitsForPinnedMemory) {
  const Stream producer = new_stream(1);
  array.data = allocate(1, MemoryKind::Pinned);
  array.stream = producer.handle();
  const int produced = launch(producer);
  view();
  EXPECT_TRUE(double_host_waited_for(produced));
}

TEST_F(ArrayInterface, HandsAPerThreadStreamBackFromAnotherThread) {
  const Stream consumer = new_stream(1);
  array.stream = 2;
  std::optional held = from_cuda_array_interface(array, consumer);
  const int consumed = launch(consumer);
  std::thread([&] { held.reset(); }).join();
  EXPECT_TRUE(
      double_precedes(consumed, launch(Stream::per_thread_default(gpu(1)))));
}

TEST_F(ArrayInterface, SurvivesAFailureToHandBack) {
  array.stream = new_stream(1).handle();
  std::optional held = from_cuda_array_interface(array);
  double_fail_next("cudaEventRecord", cudaErrorLaunchFailure);
  held.reset();
  EXPECT_EQ(double_call_count("cudaEventRecord"), 2);
  EXPECT_EQ(current_device(), gpu(0));
}

} // namespace
} // namespace samedev::test
