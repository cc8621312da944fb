// Imports a tensor from a Python object, through whichever protocol it has.
//
// It uses only CPython's C API. Every import needs the GIL, and its result may
// be destroyed on any thread, with the GIL or without.

#pragma once

#include <samedev/python/buffer.h>
#include <samedev/python/cuda_array_interface.h>
#include <samedev/python/dlpack.h>
#include <samedev/python/error.h>

#include <utility>

namespace samedev::python {
inline namespace SAMEDEV_BACKEND {

/// Prefers DLPack, which names the device, then the CUDA Array Interface, then
/// the buffer protocol. A producer's refusal of one is not a reason to try the
/// next.
[[nodiscard]] inline ImportedTensor from_object(
    PyObject* object,
    const ConsumerStream& consumer = {}) {
  if (PyCapsule_CheckExact(object) ||
      detail::py_optional_attribute(object, "__dlpack__")) {
    return from_dlpack(object, consumer);
  }
  if (detail::PyLocal dict =
          detail::py_optional_attribute(object, "__cuda_array_interface__")) {
    return detail::import_python_array(object, std::move(dict), consumer);
  }
  if (PyObject_CheckBuffer(object) == 0) {
    detail::throw_unexpected(
        "the tensor",
        "a DLPack capsule or a buffer, or have __dlpack__ or "
        "__cuda_array_interface__",
        object);
  }
  return from_buffer(object);
}

} // namespace SAMEDEV_BACKEND
} // namespace samedev::python
