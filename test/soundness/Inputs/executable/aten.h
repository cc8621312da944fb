// Tensors that are nothing but a place in the simulated machine's memory, and
// the part of ATen that makes, moves and checks them.

#pragma once

#include "c10.h"

#include <initializer_list>
#include <optional>
#include <vector>

#define AT_DISPATCH_FLOATING_TYPES(dtype, name, ...) __VA_ARGS__()

namespace c10 {

template <class T>
class List;

template <class T>
class ArrayRef {
 public:
  ArrayRef(const std::vector<T>& all) : first_(all.data()), size_(all.size()) {}
  ArrayRef(const std::initializer_list<T>& all)
      : first_(all.begin()), size_(all.size()) {}

  const T* begin() const {
    return first_;
  }
  const T* end() const {
    return first_ + size_;
  }
  size_t size() const {
    return size_;
  }
  bool empty() const {
    return size_ == 0;
  }
  const T& front() const {
    return (*this)[0];
  }
  const T& back() const {
    return (*this)[size_ - 1];
  }
  const T& operator[](size_t index) const {
    if (index >= size_) {
      std::terminate();
    }
    return first_[index];
  }

 private:
  const T* first_;
  size_t size_;
};

using IntArrayRef = ArrayRef<int64_t>;

enum ScalarType { kFloat };

class TensorOptions {
 public:
  TensorOptions() = default;
  TensorOptions(Device device) : device_(device) {}
  TensorOptions(DeviceType type) : device_(type) {}
  TensorOptions(ScalarType /*dtype*/) {}

  Device device() const {
    return device_or(kCPU);
  }
  Device device_or(Device fallback) const {
    return device_.value_or(fallback);
  }
  bool pinned() const {
    return pinned_;
  }

  TensorOptions device(Device device) const {
    TensorOptions result = *this;
    result.device_ = device;
    return result;
  }
  TensorOptions device(DeviceType type, DeviceIndex index) const {
    return device(Device(type, index));
  }
  TensorOptions dtype(ScalarType /*dtype*/) const {
    return *this;
  }
  TensorOptions pinned_memory(bool pinned) const {
    TensorOptions result = *this;
    result.pinned_ = pinned;
    return result;
  }

 private:
  std::optional<Device> device_;
  bool pinned_ = false;
};

} // namespace c10

namespace at {

using namespace c10;

class Tensor {
 public:
  Tensor() = default;
  explicit Tensor(Device device, bool pinned = false) {
    if (device.is_cuda()) {
      TORCH_CHECK(!pinned);
      index_ = c10::cuda::or_current(device.index());
      data_ = machine::gpu_memory(index_);
    } else {
      data_ = pinned ? machine::pinned_memory : machine::pageable_memory;
    }
  }

  // The one-line check knows a tensor by this.
  void* unsafeGetTensorImpl() const;
  bool defined() const {
    return data_ != nullptr;
  }
  DeviceIndex get_device() const {
    TORCH_CHECK(defined());
    return index_;
  }
  Device device() const {
    return Device(is_cuda() ? kCUDA : kCPU, get_device());
  }
  bool is_cuda() const {
    return index_ >= 0;
  }
  bool is_cpu() const {
    return defined() && !is_cuda();
  }
  TensorOptions options() const {
    return device();
  }

  template <class T = void>
  T* data_ptr() const {
    TORCH_CHECK(defined());
    return static_cast<T*>(data_);
  }
  const void* const_data_ptr() const {
    return data_ptr();
  }
  template <class T>
  T item() const {
    return T();
  }

  // These return the same memory where they can, so it stays pinned.
  Tensor contiguous() const {
    return *this;
  }
  Tensor view(IntArrayRef /*size*/) const {
    return *this;
  }
  Tensor view_as(const Tensor& /*other*/) const {
    return *this;
  }
  Tensor to(TensorOptions options) const {
    const Device target = options.device_or(device());
    return target == device() ? *this : Tensor(target);
  }
  Tensor to(const Tensor& other) const {
    return to(other.device());
  }
  Tensor cpu() const {
    return to(kCPU);
  }
  Tensor cuda() const {
    return to(kCUDA);
  }

  Tensor new_empty(IntArrayRef /*size*/, TensorOptions options = {}) const {
    return Tensor(options.device_or(device()));
  }
  Tensor clone() const {
    return Tensor(device());
  }
  Tensor relu() const {
    return Tensor(device());
  }

 private:
  void* data_ = nullptr;
  DeviceIndex index_ = -1;
};

using TensorBase = Tensor;
using TensorList = ArrayRef<Tensor>;

inline Tensor empty(IntArrayRef /*size*/, TensorOptions options = {}) {
  return Tensor(options.device(), options.pinned());
}

inline Tensor empty_like(const Tensor& self, TensorOptions options = {}) {
  return self.new_empty({}, options);
}

inline std::optional<Device> device_of(const Tensor& tensor) {
  return tensor.defined() ? std::optional(tensor.device()) : std::nullopt;
}

inline std::optional<Device> device_of(const std::optional<Tensor>& tensor) {
  return device_of(tensor.value_or(Tensor()));
}

struct TensorArg {
  const Tensor& tensor;
  const char* name;
  int position;
};

inline void
checkSameGPU(const char* /*caller*/, const TensorArg& x, const TensorArg& y) {
  TORCH_CHECK(!x.tensor.is_cpu() && !y.tensor.is_cpu());
  TORCH_CHECK(x.tensor.get_device() == y.tensor.get_device());
}

// It compares pairs, so it lets a single tensor pass wherever that is.
inline void checkAllSameGPU(const char* caller, ArrayRef<TensorArg> all) {
  for (size_t i = 1; i < all.size(); ++i) {
    checkSameGPU(caller, all.front(), all[i]);
  }
}

namespace cuda {

using namespace c10::cuda;

inline bool check_device(TensorList tensors) {
  for (const Tensor& tensor : tensors) {
    if (tensor.device() != Device(kCUDA, current_device())) {
      return false;
    }
  }
  return true;
}

} // namespace cuda
} // namespace at

namespace torch {
using namespace at;
} // namespace torch
