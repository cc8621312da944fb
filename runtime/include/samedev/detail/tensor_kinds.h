// Reads the device and the size of each library's tensor.
//
// A type is known by its members and not by its name. So no library's header is
// needed here, and the order of a file's includes changes nothing.

#pragma once

#include <samedev/detail/check_hints.h>
#include <samedev/device.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

namespace samedev::detail {

// A device as one number, so that comparing two is one instruction. For an
// index that fits in a byte, its bytes are those of a c10::Device, so making it
// is one load.
class DeviceKey {
 public:
  // DLPack's types that PyTorch lacks are numbered from here.
  static constexpr int first_dlpack_type = 64;

  constexpr DeviceKey(int type, int index)
      : key_(
            static_cast<uint8_t>(type) |
            static_cast<uint64_t>(static_cast<uint8_t>(index)) << 8 |
            static_cast<uint64_t>(int64_t{index} - static_cast<int8_t>(index))
                << 16) {}

  // GCC does not see that the constructor would only copy these bytes.
  template <class Small>
  SAMEDEV_DETAIL_INLINE static DeviceKey of_two_bytes(
      const Small& type_then_index) {
    uint16_t bytes = 0;
    std::memcpy(&bytes, &type_then_index, sizeof(bytes));
    DeviceKey key = none();
    key.key_ = bytes;
    return key;
  }

  static constexpr DeviceKey none() {
    return {255, -1};
  }

  [[nodiscard]] constexpr int type() const {
    return static_cast<uint8_t>(key_);
  }

  [[nodiscard]] constexpr int index() const {
    return static_cast<int>(
        (static_cast<int64_t>(key_) >> 16) + static_cast<int8_t>(key_ >> 8));
  }

  [[nodiscard]] constexpr bool is(DeviceType wanted) const {
    return type() == static_cast<int>(wanted);
  }

  // Index -1 names no GPU in particular.
  [[nodiscard]] constexpr bool is_gpu() const {
    return (is(DeviceType::CUDA) || is(DeviceType::HIP)) && index() >= 0;
  }

  friend constexpr bool operator==(DeviceKey a, DeviceKey b) {
    return a.key_ == b.key_;
  }

  friend constexpr bool operator!=(DeviceKey a, DeviceKey b) {
    return a.key_ != b.key_;
  }

 private:
  uint64_t key_;
};

// Values of DLDeviceType.
inline constexpr int dlpack_cpu = 1;
inline constexpr int dlpack_cuda = 2;
inline constexpr int dlpack_cuda_host = 3;
inline constexpr int dlpack_rocm = 10;
inline constexpr int dlpack_rocm_host = 11;
inline constexpr int dlpack_cuda_managed = 13;

constexpr DeviceKey key_of_dlpack(int type, int id) {
  switch (type) {
    // Pinned memory is the CPU's, as it is for PyTorch.
    case dlpack_cpu:
    case dlpack_cuda_host:
    case dlpack_rocm_host:
      return {static_cast<int>(DeviceType::CPU), -1};
    case dlpack_cuda:
      return {static_cast<int>(DeviceType::CUDA), id};
    case dlpack_rocm:
#ifdef USE_ROCM
      // PyTorch for ROCm calls its GPUs `cuda`.
      return {static_cast<int>(DeviceType::CUDA), id};
#else
      return {static_cast<int>(DeviceType::HIP), id};
#endif
    case dlpack_cuda_managed:
      // Producers differ on whether its id is a GPU's.
      return {DeviceKey::first_dlpack_type + type, -1};
    default:
      return {DeviceKey::first_dlpack_type + type, id};
  }
}

template <template <class> class Expression, class T, class = void>
struct Has : std::false_type {};

template <template <class> class Expression, class T>
struct Has<Expression, T, std::void_t<Expression<T>>> : std::true_type {};

template <class T>
const T& a_value_of();

template <class T>
using TypeOf = decltype(a_value_of<T>().type());

// samedev::Device, c10::Device and the stable ABI's. A class of the same shape
// may number its types otherwise.
template <class T>
using DeviceMembers = std::enable_if_t<
    static_cast<int>(TypeOf<T>::CUDA) == static_cast<int>(DeviceType::CUDA) &&
        static_cast<int>(TypeOf<T>::Meta) == static_cast<int>(DeviceType::Meta),
    decltype(a_value_of<T>().index() + a_value_of<T>().is_cuda())>;

template <class T>
using DLDeviceMembers = std::enable_if_t<
    static_cast<int>(decltype(T::device_type)::kDLCPU) == dlpack_cpu &&
    sizeof(T) == sizeof(T::device_type) + sizeof(T::device_id)>;

template <class T>
using AtenMembers = decltype(a_value_of<T>().unsafeGetTensorImpl());

// The shim's functions are found through the handle's type.
template <class T>
using StableMembers =
    decltype(aoti_torch_get_device_type(a_value_of<T>().get(), nullptr));

template <class T>
using DLTensorMembers = std::void_t<
    DLDeviceMembers<decltype(T::device)>,
    decltype(T::ndim),
    decltype(T::byte_offset)>;

template <class T>
using ViewMembers = std::enable_if_t<
    std::is_same_v<decltype(a_value_of<T>().device()), Device>,
    decltype(a_value_of<T>().dim() + a_value_of<T>().numel())>;

template <class T>
inline constexpr bool is_device =
    Has<DeviceMembers, T>::value || Has<DLDeviceMembers, T>::value;

template <class T>
inline constexpr bool can_be_undefined =
    Has<AtenMembers, T>::value || Has<StableMembers, T>::value;

template <class T>
inline constexpr bool is_tensor = can_be_undefined<T> ||
    Has<DLTensorMembers, T>::value || Has<ViewMembers, T>::value;

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
inline constexpr bool is_little_endian = true;
#else
inline constexpr bool is_little_endian = false;
#endif

// For a device, or a tensor that is defined.
template <class T>
SAMEDEV_DETAIL_INLINE DeviceKey key_of(const T& value) {
  if constexpr (
      Has<DeviceMembers, T>::value && sizeof(T) == 2 && is_little_endian) {
    return DeviceKey::of_two_bytes(value);
  } else if constexpr (Has<DeviceMembers, T>::value) {
    return {static_cast<int>(value.type()), value.index()};
  } else if constexpr (Has<DLDeviceMembers, T>::value) {
    return key_of_dlpack(value.device_type, value.device_id);
  } else if constexpr (Has<DLTensorMembers, T>::value) {
    return key_of(value.device);
  } else if constexpr (Has<StableMembers, T>::value) {
    // It throws if the shim fails, so the next call cannot.
    const int index = value.get_device_index();
    int32_t type = 0;
    aoti_torch_get_device_type(value.get(), &type);
    return {type, index};
  } else {
    return key_of(value.device());
  }
}

template <class Tensor>
bool has_no_dimensions(const Tensor& tensor) {
  if constexpr (Has<DLTensorMembers, Tensor>::value) {
    return tensor.ndim == 0;
  } else {
    return tensor.dim() == 0;
  }
}

template <class Tensor>
bool has_no_elements(const Tensor& tensor) {
  if constexpr (Has<DLTensorMembers, Tensor>::value) {
    return tensor.ndim > 0 &&
        std::count(tensor.shape, tensor.shape + tensor.ndim, 0) > 0;
  } else {
    return tensor.numel() == 0;
  }
}

} // namespace samedev::detail
