// CUDA's functions for devices and contexts, in the runtime and in the driver.
// Each GPU has only its primary context.

#include "../devices.h"

#include "../log.h"
#include "../properties.h"

namespace samedev::simulator {
namespace {

template <class Slot, class Value>
Status answer_for(int device, Slot* slot, Value value) {
  return is_device(device) ? answer(slot, value)
                           : remember(Status::InvalidDevice);
}

Status get_properties(std::byte* properties, int device, Release release) {
  if (!is_device(device)) {
    return remember(Status::InvalidDevice);
  }
  fill_properties(properties, device, release);
  return Status::Success;
}

/// A context is its GPU's index plus this.
constexpr uintptr_t first_context = 0x100;

/// Limits bear only on kernels as they run, so any one will do.
constexpr size_t any_limit = size_t{8} << 20U;

} // namespace

extern "C" {

Status cudaDriverGetVersion(int* version) {
  return answer(version, cuda_version);
}

Status cudaRuntimeGetVersion(int* version) {
  return answer(version, cuda_version);
}

Status cudaGetDeviceCount(int* count) {
  return answer(count, device_count());
}

Status cudaGetDevice(int* device) {
  return answer(device, current_device());
}

Status cudaSetDevice(int device) {
  if (!is_device(device)) {
    return remember(Status::InvalidDevice);
  }
  enter_device(device);
  return Status::Success;
}

Status cudaGetDeviceProperties(std::byte* properties, int device) {
  return get_properties(properties, device, Release::Cuda13);
}

Status cudaGetDeviceProperties_v2(std::byte* properties, int device) {
  return get_properties(properties, device, Release::Cuda12);
}

Status cudaDeviceGetAttribute(int* value, int attribute, int device) {
  return answer_for(device, value, device_attribute(attribute, device));
}

// Without peer access, no kernel may use another GPU's memory.
Status cudaDeviceCanAccessPeer(int* can, int device, int /*peer*/) {
  return answer_for(device, can, 0);
}

Status cudaDeviceGetLimit(size_t* value, int /*limit*/) {
  return answer(value, any_limit);
}

Status cudaDeviceSetLimit(int /*limit*/, size_t /*value*/) {
  return Status::Success;
}

Status cuInit(unsigned /*flags*/) {
  return Status::Success;
}

Status cuDriverGetVersion(int* version) {
  return cudaDriverGetVersion(version);
}

Status cuDeviceGetCount(int* count) {
  return cudaGetDeviceCount(count);
}

Status cuDeviceGet(int* device, int index) {
  return answer_for(index, device, index);
}

Status cuDeviceGetAttribute(int* value, int attribute, int device) {
  return cudaDeviceGetAttribute(value, attribute, device);
}

Status cuDevicePrimaryCtxGetState(int device, unsigned* flags, int* active) {
  if (!is_device(device)) {
    return Status::InvalidDevice;
  }
  *flags = 0;
  return answer(active, has_context(device));
}

Status cuDevicePrimaryCtxRetain(uintptr_t* context, int device) {
  if (!is_device(device)) {
    return Status::InvalidDevice;
  }
  set_has_context(device, true);
  return answer(context, first_context + device);
}

Status cuCtxGetCurrent(uintptr_t* context) {
  return answer(
      context, thread_has_context() ? first_context + current_device() : 0);
}

Status cuCtxSetCurrent(uintptr_t context) {
  if (context == 0) {
    return refuse("cuCtxSetCurrent(NULL)");
  }
  return cudaSetDevice(static_cast<int>(context - first_context));
}

Status cuCtxGetDevice(int* device) {
  return thread_has_context() ? cudaGetDevice(device) : Status::InvalidContext;
}

Status cuCtxGetLimit(size_t* value, int limit) {
  return cudaDeviceGetLimit(value, limit);
}

Status cuCtxSetLimit(int limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}

} // extern "C"

} // namespace samedev::simulator
