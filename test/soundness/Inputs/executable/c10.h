// PyTorch's errors, devices, streams and guards, on the simulated machine. The
// guards follow c10/core/impl/InlineDeviceGuard.h, and the current device
// c10/cuda/CUDAFunctions.cpp.

#pragma once

#include "machine.h"

#include <cstdint>
#include <exception>
#include <optional>
#include <string>

#define C10_NOINLINE
#define C10_UNLIKELY(condition) (condition)
#define TORCH_CHECK(ok, ...) \
  if (!(ok)) {               \
    throw ::c10::Error();    \
  }
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define TORCH_WARN(...)
#define AT_ERROR(...) throw ::c10::Error()
#define C10_CUDA_CHECK(call)           \
  do {                                 \
    TORCH_CHECK((call) == cudaSuccess) \
  } while (false)

namespace c10 {

struct SourceLocation {
  const char* function;
  const char* file;
  uint32_t line;
};

struct Error : std::exception {
  Error() = default;
  Error(SourceLocation /*location*/, const std::string& /*message*/) {}
};

enum class DeviceType { CPU, CUDA, Meta = 14 };
constexpr DeviceType kCPU = DeviceType::CPU;
constexpr DeviceType kCUDA = DeviceType::CUDA;

using DeviceIndex = int8_t;

class Device {
 public:
  Device(DeviceType type, DeviceIndex index = -1)
      : type_(type), index_(index) {}
  bool operator==(const Device& other) const = default;
  DeviceType type() const {
    return type_;
  }
  DeviceIndex index() const {
    return index_;
  }
  bool is_cuda() const {
    return type_ == kCUDA;
  }
  bool is_cpu() const {
    return type_ == kCPU;
  }
  std::string str() const {
    return is_cpu() ? "cpu" : "cuda:" + std::to_string(index_);
  }

 private:
  DeviceType type_;
  DeviceIndex index_;
};

namespace cuda {

inline DeviceIndex current_device() {
  return machine::put_off_device >= 0 ? machine::put_off_device
                                      : machine::current_device;
}

inline void set_device(DeviceIndex index) {
  C10_CUDA_CHECK(cudaSetDevice(index));
  machine::put_off_device = -1;
}

inline void maybe_set_device(DeviceIndex index) {
  if (index == machine::unused_device) {
    machine::put_off_device = index;
  } else {
    set_device(index);
  }
}

inline DeviceIndex or_current(DeviceIndex index) {
  return index == -1 ? current_device() : index;
}

struct CUDAStream {
  cudaStream_t handle;
  operator cudaStream_t() const {
    return handle;
  }
  cudaStream_t stream() const {
    return handle;
  }
};

inline CUDAStream getCurrentCUDAStream(DeviceIndex index = -1) {
  if (index == -1) {
    set_device(current_device());
  }
  return {&machine::streams[or_current(index)]};
}

inline CUDAStream getDefaultCUDAStream() {
  set_device(current_device());
  return {nullptr};
}

inline cublasHandle_t getCurrentCUDABlasHandle() {
  set_device(current_device());
  return &machine::handles[current_device()];
}

// It rejects a CPU device, but takes the CPU's index for "stay here".
class CUDAGuard {
 public:
  explicit CUDAGuard(Device device) {
    set_device(device);
  }
  explicit CUDAGuard(DeviceIndex index) {
    set_index(index);
  }
  CUDAGuard(const CUDAGuard&) = delete;
  ~CUDAGuard() {
    maybe_set_device(original_);
  }

  void set_device(Device device) {
    TORCH_CHECK(device.is_cuda());
    set_index(device.index());
  }
  void set_index(DeviceIndex index) {
    cuda::set_device(or_current(index));
  }

 private:
  DeviceIndex original_ = current_device();
};

class OptionalCUDAGuard {
 public:
  OptionalCUDAGuard() = default;
  explicit OptionalCUDAGuard(std::optional<Device> device) {
    if (device) {
      set_device(*device);
    }
  }

  void set_device(Device device) {
    if (guard_) {
      guard_->set_device(device);
    } else {
      guard_.emplace(device);
    }
  }
  void set_index(DeviceIndex index) {
    set_device(Device(kCUDA, index));
  }
  void reset() {
    guard_.reset();
  }

 private:
  std::optional<CUDAGuard> guard_;
};

// The ops give it only streams that are current already, so just the device
// changes.
class CUDAStreamGuard : CUDAGuard {
 public:
  explicit CUDAStreamGuard(CUDAStream stream)
      : CUDAGuard(stream.handle->device) {}
};

} // namespace cuda

// Given the CPU, it neither sets nor restores the current GPU.
class DeviceGuard {
 public:
  explicit DeviceGuard(Device device) {
    if (device.is_cuda()) {
      guard_.set_device(device);
    }
  }

 private:
  cuda::OptionalCUDAGuard guard_;
};

class OptionalDeviceGuard : DeviceGuard {
 public:
  explicit OptionalDeviceGuard(std::optional<Device> device)
      : DeviceGuard(device.value_or(kCPU)) {}
};

} // namespace c10
