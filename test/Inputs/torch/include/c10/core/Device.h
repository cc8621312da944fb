// A device: its kind and its index.
#pragma once
#include <c10/util/Exception.h>
#include <torch/headeronly/core/DeviceType.h>

namespace c10 {
using DeviceIndex = int8_t;

struct Device final {
  Device(DeviceType type, DeviceIndex index = -1);
  Device(const std::string& device_string);
  bool operator==(const Device& other) const noexcept;
  bool operator!=(const Device& other) const noexcept;
  void set_index(DeviceIndex index);
  DeviceType type() const noexcept;
  DeviceIndex index() const noexcept;
  bool has_index() const noexcept;
  bool is_cuda() const noexcept;
  bool is_cpu() const noexcept;
  bool is_meta() const noexcept;
  bool is_mps() const noexcept;
  bool is_xpu() const noexcept;
  bool is_mtia() const noexcept;
  bool is_hip() const noexcept;
  bool is_xla() const noexcept;
  bool is_privateuseone() const noexcept;
  std::string str() const;

 private:
  DeviceType kind_;
  DeviceIndex ordinal_;
};
} // namespace c10
