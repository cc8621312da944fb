// Names a device. It needs neither CUDA nor PyTorch.

#pragma once

#include <cstdint>
#include <string>

namespace samedev {

/// The numbers are those of c10::DeviceType, so any other backend of PyTorch's
/// can be cast to this type.
enum class DeviceType : int8_t { CPU = 0, CUDA = 1, HIP = 6, Meta = 14 };

/// A kind of device and an index. For a GPU, index -1 is the current one.
class Device {
 public:
  constexpr Device(DeviceType type, int index = -1)
      : type_(type), index_(type == DeviceType::CPU ? -1 : index) {}

  [[nodiscard]] constexpr DeviceType type() const {
    return type_;
  }

  [[nodiscard]] constexpr int index() const {
    return index_;
  }

  [[nodiscard]] constexpr bool has_index() const {
    return index_ != -1;
  }

  [[nodiscard]] constexpr bool is_cpu() const {
    return type_ == DeviceType::CPU;
  }

  [[nodiscard]] constexpr bool is_cuda() const {
    return type_ == DeviceType::CUDA;
  }

  /// As PyTorch spells it: `cpu`, `cuda`, `cuda:1`.
  [[nodiscard]] std::string str() const {
    return type_name() + (has_index() ? ":" + std::to_string(index_) : "");
  }

  /// Index -1 is compared as it stands, and so differs from every other.
  friend constexpr bool operator==(Device a, Device b) {
    return a.type_ == b.type_ && a.index_ == b.index_;
  }

  friend constexpr bool operator!=(Device a, Device b) {
    return !(a == b);
  }

 private:
  [[nodiscard]] std::string type_name() const {
    switch (type_) {
      case DeviceType::CPU:
        return "cpu";
      case DeviceType::CUDA:
        return "cuda";
      case DeviceType::HIP:
        return "hip";
      case DeviceType::Meta:
        return "meta";
    }
    return "backend " + std::to_string(static_cast<int>(type_));
  }

  DeviceType type_;
  int index_;
};

} // namespace samedev
