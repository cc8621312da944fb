// Imports a Python object that has `__cuda_array_interface__`.

#pragma once

#include <samedev/detail/python_values.h>

#include <samedev/cuda_array_interface.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace samedev {
namespace detail {

/// Null if the entry is absent or None.
inline PyLocal optional_entry(PyObject* dict, const char* key) {
  PyObject* entry = PyDict_GetItemString(dict, key);
  if (entry == nullptr || entry == Py_None) {
    return nullptr;
  }
  Py_IncRef(entry);
  return PyLocal(entry);
}

inline PyLocal required_entry(PyObject* dict, const char* key) {
  PyLocal entry = optional_entry(dict, key);
  if (!entry) {
    throw Error(std::string("__cuda_array_interface__ has no ") + key);
  }
  return entry;
}

inline void read_data_entry(PyObject* dict, CudaArrayInterface& array) {
  const PyLocal data = py_pair(required_entry(dict, "data").get(), "data");
  // Before version 2, nothing said that an empty array's pointer is 0.
  if (PyObject* pointer = PyTuple_GetItem(data.get(), 0); pointer != Py_None) {
    const uintptr_t address = py_address(pointer, "the data pointer");
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    array.data = reinterpret_cast<void*>(address);
  }
  const int read_only = PyObject_IsTrue(PyTuple_GetItem(data.get(), 1));
  if (read_only < 0) {
    throw python::PythonError::fetch();
  }
  array.read_only = read_only != 0;
}

/// An array's entries, and the objects that keep them true: it and its mask.
struct PythonArray {
  CudaArrayInterface entries;
  std::vector<std::shared_ptr<PyObject>> owners;
};

inline PyLocal array_interface_of(PyObject* object) {
  PyLocal dict = py_optional_attribute(object, "__cuda_array_interface__");
  if (!dict) {
    throw_unexpected(
        "the array", "an object with __cuda_array_interface__", object);
  }
  return dict;
}

inline PythonArray
read_array(PyObject* object, PyLocal interface_dict, bool is_mask = false) {
  PyObject* dict = interface_dict.get();
  if (!PyDict_Check(dict)) {
    throw_unexpected("__cuda_array_interface__", "a dict", dict);
  }
  PythonArray array;
  Py_IncRef(object);
  array.owners.push_back(share(object));

  CudaArrayInterface& entries = array.entries;
  entries.version = py_int64(required_entry(dict, "version").get(), "version");
  entries.shape = py_int64s(required_entry(dict, "shape").get(), "shape");
  const PyLocal typestr = required_entry(dict, "typestr");
  if (!PyUnicode_Check(typestr.get())) {
    throw_unexpected("typestr", "a str", typestr.get());
  }
  entries.typestr = py_utf8(typestr.get());
  read_data_entry(dict, entries);
  if (const PyLocal strides = optional_entry(dict, "strides")) {
    entries.strides = py_int64s(strides.get(), "strides");
  }
  if (const PyLocal stream = optional_entry(dict, "stream")) {
    entries.stream = py_address(stream.get(), "stream");
  }
  if (const PyLocal mask = optional_entry(dict, "mask")) {
    // Refused here, since a mask that is its own would be read for ever.
    if (is_mask) {
      throw Error("the array's mask has a mask of its own");
    }
    PythonArray inner =
        read_array(mask.get(), array_interface_of(mask.get()), true);
    entries.mask =
        std::make_shared<CudaArrayInterface>(std::move(inner.entries));
    array.owners.push_back(inner.owners.front());
  }
  return array;
}

/// Keeps the producer, and so its memory and stream, for as long as `tensor`.
inline ImportedTensor keep_alive(
    ImportedTensor tensor,
    const PythonArray& array) {
  // The tensor is last, so that it hands its stream back first.
  struct Kept {
    std::vector<std::shared_ptr<PyObject>> owners;
    ImportedTensor tensor;
  };
  const TensorView view = tensor.view();
  return ImportedTensor(
      view, std::make_unique<Kept>(Kept{array.owners, std::move(tensor)}));
}

inline namespace SAMEDEV_BACKEND {

inline ImportedTensor import_python_array(
    PyObject* object,
    PyLocal interface_dict,
    const ConsumerStream& consumer) {
  const PythonArray array = read_array(object, std::move(interface_dict));
  return keep_alive(from_cuda_array_interface(array.entries, consumer), array);
}

} // namespace SAMEDEV_BACKEND
} // namespace detail

namespace python {
inline namespace SAMEDEV_BACKEND {

/// As samedev::from_cuda_array_interface, and the result keeps `object` alive.
[[nodiscard]] inline ImportedTensor from_cuda_array_interface(
    PyObject* object,
    const ConsumerStream& consumer = {}) {
  return detail::import_python_array(
      object, detail::array_interface_of(object), consumer);
}

[[nodiscard]] inline MaskedTensor from_masked_cuda_array_interface(
    PyObject* object,
    const ConsumerStream& consumer = {}) {
  const detail::PythonArray array =
      detail::read_array(object, detail::array_interface_of(object));
  MaskedTensor result =
      samedev::from_masked_cuda_array_interface(array.entries, consumer);
  result.values = detail::keep_alive(std::move(result.values), array);
  if (result.mask) {
    result.mask = detail::keep_alive(std::move(*result.mask), array);
  }
  return result;
}

} // namespace SAMEDEV_BACKEND
} // namespace python
} // namespace samedev
