// Imports a tensor from the entries of a `__cuda_array_interface__`, versions 0
// to 3. It needs no Python: <samedev/python.h> reads the dict.

#pragma once

#include <samedev/detail/pointer_origin.h>
#include <samedev/detail/stream_loan.h>
#include <samedev/detail/type_strings.h>
#include <samedev/imported_tensor.h>
#include <samedev/stream.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace samedev {

/// An entry that is absent or None is left empty.
struct CudaArrayInterface {
  int64_t version = 3;
  std::vector<int64_t> shape;
  std::string typestr;
  void* data = nullptr;
  bool read_only = false;
  /// In bytes.
  std::optional<std::vector<int64_t>> strides;
  std::optional<uintptr_t> stream;
  std::shared_ptr<const CudaArrayInterface> mask;
};

struct MaskedTensor {
  ImportedTensor values;
  /// It has the sizes of `values`, and is true where they are valid.
  std::optional<ImportedTensor> mask;
};

namespace detail {

/// Strides of 0 stand for the dimensions that `mask` lacks or has once.
inline TensorView broadcast_mask(const TensorView& mask, IntSpan sizes) {
  const auto rank = static_cast<int64_t>(sizes.size());
  Dims strides{};
  for (int64_t back = 1; back <= mask.dim(); ++back) {
    const auto at = static_cast<size_t>(rank - back);
    if (back > rank ||
        (mask.size(-back) != sizes[at] && mask.size(-back) != 1)) {
      throw Error(
          "a mask of sizes " + mask.sizes().str() + " does not broadcast to " +
          sizes.str());
    }
    strides[at] = mask.size(-back) == sizes[at] ? mask.stride(-back) : 0;
  }
  return TensorView(
      const_cast<void*>(mask.data()),
      sizes,
      IntSpan(strides.data(), sizes.size()),
      mask.dtype(),
      mask.device(),
      Access::ReadOnly,
      mask.memory_kind());
}

inline namespace SAMEDEV_BACKEND {

inline PointerOrigin
array_origin(void* data, bool empty, const ConsumerStream& consumer) {
  if (data == nullptr && !empty) {
    throw Error("the data pointer is null, but the array is not empty");
  }
  if (const std::optional<PointerOrigin> origin = find_origin(data)) {
    return *origin;
  }
  if (!empty) {
    throw Error(
        "the data pointer is not to memory that CUDA allocated or registered");
  }
  // An empty array's pointer is 0, or before version 2 anything at all.
  const std::optional<Stream> named = consumer.named();
  return {
      named ? named->device() : current_device(),
      MemoryKind::Ordinary,
      nullptr};
}

/// Ignores the mask entry. With `masked`, the array is the mask of that view.
inline ImportedTensor import_array(
    const CudaArrayInterface& array,
    const ConsumerStream& consumer,
    const TensorView* masked = nullptr) {
  if (array.version < 0 || array.version > 3) {
    throw Error(
        "the CUDA Array Interface is of version " +
        std::to_string(array.version) + ", and only 0 to 3 can be read");
  }
  const DType dtype = parse_typestr(array.typestr);
  const bool empty = checked_numel(array.shape, dtype.itemsize()) == 0;
  const Dims strides = array.strides
      ? element_strides(array.shape, *array.strides, dtype.itemsize())
      : row_major_strides(array.shape);
  const PointerOrigin origin = array_origin(array.data, empty, consumer);
  TensorView view(
      origin.address,
      array.shape,
      IntSpan(strides.data(), array.shape.size()),
      dtype,
      origin.device(),
      array.read_only ? Access::ReadOnly : Access::ReadWrite,
      origin.kind);
  if (masked != nullptr) {
    view = broadcast_mask(view, masked->sizes());
  }

  // Versions before 3 define no stream, but to ignore one could only race.
  if (!array.stream) {
    return ImportedTensor(view);
  }
  const Stream producer(origin.gpu, *array.stream);
  if (empty || !consumer.is_ordered()) {
    return ImportedTensor(view);
  }
  // The view says that pinned memory is the CPU's, so the host may read it.
  if (origin.kind == MemoryKind::Pinned) {
    synchronize(producer);
  }
  return ImportedTensor(
      view, std::make_unique<StreamLoan>(producer, consumer.on(origin.gpu)));
}

} // namespace SAMEDEV_BACKEND
} // namespace detail

inline namespace SAMEDEV_BACKEND {

/// Makes `consumer` wait for the producer's stream, and the producer's stream
/// wait for `consumer` when the result is destroyed. So keep it until the work
/// is enqueued. The memory and both streams must outlive it.
[[nodiscard]] inline ImportedTensor from_cuda_array_interface(
    const CudaArrayInterface& array,
    const ConsumerStream& consumer = {}) {
  if (array.mask) {
    throw Error(
        "the array has a mask, which only from_masked_cuda_array_interface "
        "honours");
  }
  return detail::import_array(array, consumer);
}

/// The same, for a consumer that honours a mask.
[[nodiscard]] inline MaskedTensor from_masked_cuda_array_interface(
    const CudaArrayInterface& array,
    const ConsumerStream& consumer = {}) {
  if (array.mask && array.mask->mask) {
    throw Error("the array's mask has a mask of its own");
  }
  MaskedTensor result{detail::import_array(array, consumer), std::nullopt};
  if (array.mask) {
    result.mask =
        detail::import_array(*array.mask, consumer, &result.values.view());
  }
  return result;
}

} // namespace SAMEDEV_BACKEND
} // namespace samedev
