// The stable ABI's guard and streams.
#pragma once
#include <torch/csrc/inductor/aoti_torch/c/shim.h>

namespace torch::stable::accelerator {
using DeviceIndex = int32_t;

class DeviceGuard {
 public:
  explicit DeviceGuard(DeviceIndex device_index);
  ~DeviceGuard();
  void set_index(DeviceIndex device_index);
};

class Stream {
 public:
  ~Stream();
  void* nativeHandle() const;
};

Stream getCurrentStream(DeviceIndex device_index);
DeviceIndex getCurrentDeviceIndex();
} // namespace torch::stable::accelerator
