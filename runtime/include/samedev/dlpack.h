// Imports a tensor from DLPack's C structs.

#pragma once

// Every copy of the official header, PyTorch's included, has this guard.
#ifndef DLPACK_DLPACK_H_
#include <dlpack/dlpack.h>
#endif

#if !defined(DLPACK_MAJOR_VERSION) || DLPACK_MAJOR_VERSION != 1
#error "samedev needs DLPack 1.x: include its dlpack.h before any older copy"
#endif

#include <samedev/detail/pointer_origin.h>
#include <samedev/imported_tensor.h>
#include <samedev/stream.h>

#include <cstdint>
#include <string>
#include <utility>

namespace samedev {

/// The newest DLPack whose types and rules are known here, whichever header is
/// included.
inline constexpr DLPackVersion dlpack_version{1, 4};

/// The `stream` argument of `__dlpack__` that names `stream`.
[[nodiscard]] inline uintptr_t dlpack_stream_number(Stream stream) {
  if (stream.device().is_cuda()) {
    return stream.handle();
  }
  if (stream.handle() == Stream::per_thread_handle) {
    throw Error("DLPack has no number for ROCm's per-thread default stream");
  }
  return stream.handle() == Stream::legacy_handle ? 0 : stream.handle();
}

namespace detail {

/// DLPack 1.0's header lacks the macro for this flag.
inline constexpr uint64_t dlpack_padded_flag = 4;

inline DType dlpack_dtype(DLDataType type, uint64_t flags) {
  const DType dtype{static_cast<DTypeCode>(type.code), type.bits, type.lanes};
  if (!dtype.is_valid()) {
    throw Error("there is no dtype " + dtype.str());
  }
  // A DType packs its lanes, and pads only the whole element.
  const bool fits = (flags & dlpack_padded_flag) != 0
      ? type.lanes == 1
      : type.bits * type.lanes % 8 == 0;
  if (type.bits % 8 != 0 && !fits) {
    throw Error(
        "cannot view " + dtype.str() +
        ": a sub-byte type must be padded with one lane, or packed into whole "
        "bytes");
  }
  return dtype;
}

inline IntSpan dlpack_sizes(const DLTensor& tensor) {
  if (tensor.ndim < 0) {
    throw Error("ndim is negative: " + std::to_string(tensor.ndim));
  }
  if (tensor.ndim > 0 && tensor.shape == nullptr) {
    throw Error("shape is null, with ndim " + std::to_string(tensor.ndim));
  }
  return IntSpan(tensor.shape, static_cast<size_t>(tensor.ndim));
}

/// A null pointer stays null, so that an offset cannot disguise it.
inline void* dlpack_first_element(const DLTensor& tensor) {
  if (tensor.data == nullptr) {
    return nullptr;
  }
  const auto base = reinterpret_cast<uintptr_t>(tensor.data);
  if (tensor.byte_offset > static_cast<uint64_t>(max_bytes) ||
      tensor.byte_offset > UINTPTR_MAX - base) {
    throw Error(
        "byte_offset " + std::to_string(tensor.byte_offset) +
        " reaches outside the address space");
  }
  return static_cast<std::byte*>(tensor.data) + tensor.byte_offset;
}

template <typename Managed>
void call_dlpack_deleter(void* erased) {
  auto* managed = static_cast<Managed*>(erased);
  if (managed->deleter != nullptr) {
    managed->deleter(managed);
  }
}

inline namespace SAMEDEV_BACKEND {

/// The device_id of pinned and managed memory is 0, whatever its GPU.
inline std::pair<Device, MemoryKind> dlpack_place(
    const DLTensor& tensor,
    bool empty) {
  const int index = tensor.device.device_id;
  switch (tensor.device.device_type) {
    case kDLCPU:
      return {DeviceType::CPU, MemoryKind::Ordinary};
    case kDLCUDAHost:
    case kDLROCMHost:
      return {DeviceType::CPU, MemoryKind::Pinned};
    case kDLCUDA:
      return {Device(DeviceType::CUDA, index), MemoryKind::Ordinary};
    case kDLROCM:
      return {Device(DeviceType::HIP, index), MemoryKind::Ordinary};
    case kDLCUDAManaged: {
      const std::optional<PointerOrigin> origin = find_origin(tensor.data);
      if (origin && origin->kind == MemoryKind::Managed) {
        return {origin->gpu, MemoryKind::Managed};
      }
      if (!empty) {
        throw Error("the data pointer is not to CUDA's managed memory");
      }
      return {current_device(), MemoryKind::Managed};
    }
    default:
      throw Error(
          "DLPack device type " + std::to_string(tensor.device.device_type) +
          " is not the CPU, CUDA or ROCm");
  }
}

inline TensorView dlpack_view(const DLTensor& tensor, uint64_t flags = 0) {
  const DType dtype = dlpack_dtype(tensor.dtype, flags);
  const IntSpan sizes = dlpack_sizes(tensor);
  const bool empty = checked_numel(sizes, dtype.itemsize()) == 0;
  const auto [device, kind] = dlpack_place(tensor, empty);
  return TensorView(
      dlpack_first_element(tensor),
      sizes,
      IntSpan(tensor.strides, tensor.strides != nullptr ? sizes.size() : 0),
      dtype,
      device,
      (flags & DLPACK_FLAG_BITMASK_READ_ONLY) != 0 ? Access::ReadOnly
                                                   : Access::ReadWrite,
      kind);
}

inline TensorView dlpack_view(const DLManagedTensor& managed) {
  return dlpack_view(managed.dl_tensor);
}

inline TensorView dlpack_view(const DLManagedTensorVersioned& managed) {
  const DLPackVersion version = managed.version;
  // Under another major version, only the deleter is where it is expected.
  if (version.major != dlpack_version.major) {
    throw Error(
        "the tensor is of DLPack " + std::to_string(version.major) + "." +
        std::to_string(version.minor) + ", and only 1.x can be read");
  }
  const DLTensor& tensor = managed.dl_tensor;
  if (version.minor >= 2 && tensor.ndim > 0 && tensor.strides == nullptr) {
    throw Error("strides is null, which DLPack forbids from 1.2 on");
  }
  return dlpack_view(tensor, managed.flags);
}

/// `release` runs once, whether this returns or throws.
template <typename Managed>
ImportedTensor adopt_dlpack(Managed* managed, void (*release)(void*)) {
  if (managed == nullptr) {
    throw Error("the DLPack tensor is null");
  }
  ImportedTensor::Owner owner(managed, release);
  const TensorView view = dlpack_view(*managed);
  return ImportedTensor(view, std::move(owner));
}

} // namespace SAMEDEV_BACKEND
} // namespace detail

inline namespace SAMEDEV_BACKEND {

/// Borrows the data. The view keeps its own copy of the sizes and strides.
[[nodiscard]] inline TensorView from_dlpack(const DLTensor& tensor) {
  return detail::dlpack_view(tensor);
}

/// Takes ownership: the deleter runs once, even if this throws.
[[nodiscard]] inline ImportedTensor from_dlpack(DLManagedTensor* managed) {
  return detail::adopt_dlpack(
      managed, detail::call_dlpack_deleter<DLManagedTensor>);
}

/// Takes ownership: the deleter runs once, even if this throws.
[[nodiscard]] inline ImportedTensor from_dlpack(
    DLManagedTensorVersioned* managed) {
  return detail::adopt_dlpack(
      managed, detail::call_dlpack_deleter<DLManagedTensorVersioned>);
}

} // namespace SAMEDEV_BACKEND
} // namespace samedev
