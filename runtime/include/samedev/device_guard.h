// Reads the calling thread's current GPU, and switches it for a scope.

#pragma once

#include <samedev/detail/backend.h>
#include <samedev/device.h>
#include <samedev/error.h>

namespace samedev {
inline namespace SAMEDEV_BACKEND {

/// The calling thread's current GPU, with its index.
[[nodiscard]] inline Device current_device() {
#ifdef SAMEDEV_CPU_ONLY
  detail::throw_cpu_only("find the current GPU");
#else
  int index = 0;
  detail::require_success(cudaGetDevice(&index), "find the current GPU");
  return Device(DeviceType::CUDA, index);
#endif
}

/// Makes a GPU current until the scope ends. It does nothing for the CPU, or
/// for index -1.
class DeviceGuard {
 public:
  explicit DeviceGuard(Device device) {
    if (!device.has_index()) {
      return;
    }
    if (!device.is_cuda()) {
      throw Error(
          "cannot switch to " + device.str() + ": it is not a CUDA device");
    }
#ifdef SAMEDEV_CPU_ONLY
    detail::throw_cpu_only("switch to " + device.str());
#else
    cudaError_t status = cudaGetDevice(&previous_);
    // Since CUDA 12, cudaSetDevice creates a context, which takes GPU memory.
    if (status == cudaSuccess && previous_ != device.index()) {
      status = cudaSetDevice(device.index());
    }
    if (status != cudaSuccess) {
      detail::throw_cuda_error(status, "switch to " + device.str());
    }
#endif
  }

  DeviceGuard(const DeviceGuard&) = delete;
  DeviceGuard& operator=(const DeviceGuard&) = delete;

#ifndef SAMEDEV_CPU_ONLY
  ~DeviceGuard() {
    if (previous_ == -1) {
      return;
    }
    // The scope may have switched again, so the runtime is asked.
    int current = -1;
    detail::discard_status(cudaGetDevice(&current));
    if (current != previous_) {
      detail::discard_status(cudaSetDevice(previous_));
    }
  }

 private:
  int previous_ = -1;
#endif
};

} // namespace SAMEDEV_BACKEND
} // namespace samedev
