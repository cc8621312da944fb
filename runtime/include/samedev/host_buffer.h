// Views a run of the host's bytes as elements, without a copy.

#pragma once

#include <samedev/tensor_view.h>

#include <cstddef>
#include <cstdint>
#include <string>

namespace samedev {

/// As torch.frombuffer: `count` elements, or with -1 all that remain, starting
/// `offset` bytes into the buffer.
[[nodiscard]] inline TensorView from_host_buffer(
    void* buffer,
    size_t bytes,
    DType dtype,
    int64_t count = -1,
    int64_t offset = 0,
    Access access = Access::ReadWrite) {
  if (!dtype.is_valid()) {
    throw Error("there is no dtype " + dtype.str());
  }
  if (buffer == nullptr && bytes > 0) {
    throw Error("the buffer is null, with " + std::to_string(bytes) + " bytes");
  }
  if (bytes > static_cast<size_t>(detail::max_bytes)) {
    throw Error("the buffer's length overflows the address space");
  }
  const auto length = static_cast<int64_t>(bytes);
  if (offset < 0 || offset > length) {
    throw Error(
        "offset " + std::to_string(offset) + " is outside a buffer of " +
        std::to_string(length) + " bytes");
  }
  if (count < -1) {
    throw Error("count " + std::to_string(count) + " is less than -1");
  }
  const int64_t rest = length - offset;
  const int64_t available = rest / dtype.itemsize();
  if (count == -1 ? rest % dtype.itemsize() != 0 : count > available) {
    throw Error(
        "the " + std::to_string(rest) + " bytes after offset " +
        std::to_string(offset) + " do not hold " +
        (count == -1 ? "a whole number of" : std::to_string(count)) +
        " elements of " + dtype.str());
  }
  return TensorView(
      static_cast<std::byte*>(buffer) + offset,
      {count == -1 ? available : count},
      IntSpan(),
      dtype,
      DeviceType::CPU,
      access);
}

/// The view is read-only.
[[nodiscard]] inline TensorView from_host_buffer(
    const void* buffer,
    size_t bytes,
    DType dtype,
    int64_t count = -1,
    int64_t offset = 0) {
  return from_host_buffer(
      const_cast<void*>(buffer), bytes, dtype, count, offset, Access::ReadOnly);
}

} // namespace samedev
