// Asks the CUDA runtime where a pointer's memory is.

#pragma once

#include <samedev/detail/backend.h>
#include <samedev/tensor_view.h>

#include <optional>

namespace samedev::detail {

struct PointerOrigin {
  /// The GPU that holds the memory, or that was current at its allocation.
  Device gpu;
  MemoryKind kind;
  /// The address for a view. Registered host memory may have two.
  void* address;

  [[nodiscard]] Device device() const {
    return kind == MemoryKind::Pinned ? Device(DeviceType::CPU) : gpu;
  }
};

inline namespace SAMEDEV_BACKEND {

/// Empty if CUDA neither allocated nor registered the memory.
inline std::optional<PointerOrigin> find_origin(
    [[maybe_unused]] void* pointer) {
#ifdef SAMEDEV_CPU_ONLY
  throw_cpu_only("find the GPU of a pointer");
#else
  if (pointer == nullptr) {
    return std::nullopt;
  }
  cudaPointerAttributes found{};
  const cudaError_t status = cudaPointerGetAttributes(&found, pointer);
  if (status == cudaErrorInvalidValue) {
    discard_status(status);
    return std::nullopt;
  }
  require_success(status, "find the GPU of a pointer");
  const Device gpu(DeviceType::CUDA, found.device);
  switch (found.type) {
    case cudaMemoryTypeDevice:
      return PointerOrigin{gpu, MemoryKind::Ordinary, pointer};
    case cudaMemoryTypeManaged:
      return PointerOrigin{gpu, MemoryKind::Managed, pointer};
    case cudaMemoryTypeHost:
      return PointerOrigin{gpu, MemoryKind::Pinned, found.hostPointer};
    default:
      return std::nullopt;
  }
#endif
}

} // namespace SAMEDEV_BACKEND
} // namespace samedev::detail
