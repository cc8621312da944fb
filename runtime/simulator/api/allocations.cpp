// CUDA's functions that allocate memory, and that ask about it.

#include "../devices.h"
#include "../handles.h"
#include "../log.h"
#include "../memory.h"
#include "../properties.h"
#include "per_thread.h"

namespace samedev::simulator {
namespace {

Status allocate_into(void** pointer, Space space, size_t size) {
  void* start = size != 0 ? allocate(space, size) : nullptr;
  return start != nullptr || size == 0 ? answer(pointer, start)
                                       : remember(Status::MemoryAllocation);
}

Status require_value(bool valid) {
  return remember(valid ? Status::Success : Status::InvalidValue);
}

/// The start of cudaPointerAttributes.
struct PointerAttributes {
  int type;
  int device;
  const void* on_device;
  const void* on_host;
};

} // namespace

extern "C" {

Status cudaMalloc(void** pointer, size_t size) {
  return allocate_into(pointer, Space::Gpu, size);
}

// The memory is on the stream's GPU, whichever is current.
Status cudaMallocAsync(void** pointer, size_t size, Handle stream) {
  const std::optional<int> owner = stream_device(stream);
  if (!owner) {
    return remember(Status::InvalidResourceHandle);
  }
  const int current = current_device();
  enter_device(*owner);
  const Status status = cudaMalloc(pointer, size);
  enter_device(current);
  return status;
}

Status cudaMallocManaged(void** pointer, size_t size, unsigned /*flags*/) {
  return allocate_into(pointer, Space::Managed, size);
}

Status cudaMallocHost(void** pointer, size_t size) {
  return allocate_into(pointer, Space::Pinned, size);
}

Status cudaHostAlloc(void** pointer, size_t size, unsigned /*flags*/) {
  return cudaMallocHost(pointer, size);
}

Status cudaHostRegister(void* pointer, size_t size, unsigned /*flags*/) {
  return require_value(pin(pointer, size));
}

// PyTorch and Triton free null to make a context.
Status cudaFree(void* pointer) {
  use_current_device();
  return require_value(pointer == nullptr || release(pointer));
}

Status cudaFreeAsync(void* pointer, Handle /*stream*/) {
  return cudaFree(pointer);
}

Status cudaFreeHost(void* pointer) {
  return cudaFree(pointer);
}

Status cudaHostUnregister(void* pointer) {
  return cudaFree(pointer);
}

Status cudaHostGetDevicePointer(void** on_device, void* pointer, unsigned) {
  const Location place = locate(reinterpret_cast<uintptr_t>(pointer));
  return place.space == Space::Pinned ? answer(on_device, pointer)
                                      : require_value(false);
}

Status cudaMemGetInfo(size_t* available, size_t* total) {
  *available = total_memory - allocated_bytes(use_current_device());
  return answer(total, total_memory);
}

Status cudaPointerGetAttributes(PointerAttributes* result, const void* start) {
  const Location place = locate(reinterpret_cast<uintptr_t>(start));
  if (!place.live) {
    return answer(result, PointerAttributes{0, -2, nullptr, start});
  }
  if (place.space == Space::Gpu) {
    return answer(result, PointerAttributes{2, place.device, start, nullptr});
  }
  const int type = place.space == Space::Pinned ? 1 : 3;
  return answer(result, PointerAttributes{type, place.device, start, start});
}

Status cuPointerGetAttribute(void* result, int attribute, uintptr_t address) {
  constexpr int device_pointer = 3;
  constexpr int device_ordinal = 9;
  const Location place = locate(address);
  if (place.device < 0) {
    return Status::InvalidValue;
  }
  if (attribute == device_pointer) {
    return answer(static_cast<uintptr_t*>(result), address);
  }
  if (attribute == device_ordinal) {
    return answer(static_cast<int*>(result), place.device);
  }
  return refuse("cuPointerGetAttribute(" + std::to_string(attribute) + ")");
}

SAMEDEV_ALSO_AS(cudaFreeAsync, _ptsz);
SAMEDEV_ALSO_AS(cudaMallocAsync, _ptsz);

} // extern "C"

} // namespace samedev::simulator
