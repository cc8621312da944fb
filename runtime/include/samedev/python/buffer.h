// Imports host memory through Python's buffer protocol, without a copy.

#pragma once

#include <samedev/detail/python_values.h>

#include <samedev/detail/type_strings.h>
#include <samedev/host_buffer.h>
#include <samedev/imported_tensor.h>

#include <algorithm>
#include <memory>
#include <utility>

namespace samedev {
namespace detail {

/// While it lasts, the exporter can neither free nor resize its memory.
struct HeldBuffer {
  HeldBuffer(PyObject* object, int flags) {
    if (PyObject_GetBuffer(object, &buffer, flags) != 0) {
      throw python::PythonError::fetch();
    }
  }

  HeldBuffer(const HeldBuffer&) = delete;
  HeldBuffer& operator=(const HeldBuffer&) = delete;

  ~HeldBuffer() {
    release_in_python([this] { PyBuffer_Release(&buffer); });
  }

  [[nodiscard]] Access access() const {
    return buffer.readonly != 0 ? Access::ReadOnly : Access::ReadWrite;
  }

  Py_buffer buffer{};
};

} // namespace detail

namespace python {

/// With the buffer's own element type, sizes and strides.
[[nodiscard]] inline ImportedTensor from_buffer(PyObject* object) {
  auto held = std::make_unique<detail::HeldBuffer>(object, PyBUF_RECORDS_RO);
  const Py_buffer& buffer = held->buffer;
  const DType dtype = detail::parse_buffer_format(
      buffer.format != nullptr ? buffer.format : "B", buffer.itemsize);
  const auto rank = static_cast<size_t>(buffer.ndim);
  detail::require_rank(rank);
  detail::Dims sizes{};
  std::copy_n(buffer.shape, rank, sizes.begin());
  const IntSpan shape(sizes.data(), rank);

  // ctypes gives no strides, even when asked.
  detail::Dims strides{};
  if (buffer.strides != nullptr) {
    std::copy_n(buffer.strides, rank, strides.begin());
    strides = detail::element_strides(
        shape, IntSpan(strides.data(), rank), dtype.itemsize());
  }
  const TensorView view(
      buffer.buf,
      shape,
      IntSpan(strides.data(), buffer.strides != nullptr ? rank : 0),
      dtype,
      DeviceType::CPU,
      held->access());
  return ImportedTensor(view, std::move(held));
}

/// A contiguous buffer's bytes, as from_host_buffer reads them.
[[nodiscard]] inline ImportedTensor from_buffer(
    PyObject* object,
    DType dtype,
    int64_t count = -1,
    int64_t offset = 0) {
  auto held = std::make_unique<detail::HeldBuffer>(object, PyBUF_SIMPLE);
  const TensorView view = from_host_buffer(
      held->buffer.buf,
      static_cast<size_t>(held->buffer.len),
      dtype,
      count,
      offset,
      held->access());
  return ImportedTensor(view, std::move(held));
}

} // namespace python
} // namespace samedev
