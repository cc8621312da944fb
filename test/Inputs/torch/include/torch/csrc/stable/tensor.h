// The stable ABI's tensor and device.
#pragma once
#include <torch/csrc/stable/accelerator.h>
#include <torch/headeronly/util/Exception.h>

namespace torch::stable {
using accelerator::DeviceIndex;

class Device {
 public:
  bool operator==(const Device& other) const noexcept;
  bool operator!=(const Device& other) const noexcept;
  DeviceIndex index() const noexcept;
  bool is_cuda() const noexcept;
};

class Tensor {
 public:
  Tensor();
  Tensor(const Tensor& other);
  Tensor& operator=(const Tensor& other);
  ~Tensor();

  AtenTensorHandle get() const;
  bool defined() const;
  bool is_cpu() const;
  bool is_cuda() const;
  Device device() const;
  int8_t get_device() const;
  DeviceIndex get_device_index() const;
  int64_t dim() const;
  int64_t numel() const;

  void* data_ptr() const;
  template <class T>
  T* mutable_data_ptr() const;
  template <class T>
  const T* const_data_ptr() const;
};
} // namespace torch::stable
