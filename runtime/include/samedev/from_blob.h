// Views the caller's own typed memory, on the CPU or a GPU.

#pragma once

#include <samedev/device_guard.h>
#include <samedev/tensor_view.h>

#include <type_traits>

namespace samedev {
inline namespace SAMEDEV_BACKEND {

/// The view is read-only if `T` is const. Index -1 is the current GPU.
template <typename T>
[[nodiscard]] TensorView
from_blob(T* data, IntSpan sizes, IntSpan strides, Device device) {
  return TensorView(
      const_cast<std::remove_const_t<T>*>(data),
      sizes,
      strides,
      dtype_of<T>,
      device == Device(DeviceType::CUDA) ? current_device() : device,
      std::is_const_v<T> ? Access::ReadOnly : Access::ReadWrite);
}

/// Row-major.
template <typename T>
[[nodiscard]] TensorView from_blob(T* data, IntSpan sizes, Device device) {
  return from_blob(data, sizes, IntSpan(), device);
}

} // namespace SAMEDEV_BACKEND
} // namespace samedev
