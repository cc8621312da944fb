// Where and as what a new tensor is allocated.
#pragma once
#include <c10/core/Device.h>
#include <c10/core/ScalarType.h>
#include <optional>
#include <type_traits>

namespace c10 {
using std::nullopt;
using std::optional;

enum class MemoryFormat : int8_t { Contiguous, Preserve, ChannelsLast };
enum class Layout : int8_t { Strided, Sparse };
constexpr auto kStrided = Layout::Strided;
constexpr auto kSparse = Layout::Sparse;

struct TensorOptions {
  TensorOptions() noexcept;
  template <class T, class = std::enable_if_t<std::is_same_v<std::decay_t<T>, Device>>>
  TensorOptions(T&& device);
  template <class... Args, class = std::enable_if_t<std::is_constructible_v<Device, Args&&...>>>
  TensorOptions(Args&&... args);
  TensorOptions(caffe2::TypeMeta dtype);
  TensorOptions(ScalarType dtype);
  TensorOptions(Layout layout);

  TensorOptions device(std::optional<Device> device) const noexcept;
  template <class... Args>
  TensorOptions device(Args&&... args) const noexcept;
  Device device() const noexcept;
  std::optional<Device> device_opt() const noexcept;
  DeviceIndex device_index() const noexcept;
  TensorOptions dtype(std::optional<caffe2::TypeMeta> dtype) const noexcept;
  TensorOptions dtype(std::optional<ScalarType> dtype) const noexcept;
  TensorOptions pinned_memory(std::optional<bool> pinned_memory) const noexcept;
  TensorOptions layout(std::optional<Layout> layout) const noexcept;
  TensorOptions requires_grad(std::optional<bool> requires_grad) const noexcept;
  TensorOptions merge_in(TensorOptions options) const noexcept;
};

TensorOptions device(Device device);
TensorOptions dtype(ScalarType dtype);
} // namespace c10
