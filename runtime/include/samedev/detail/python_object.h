// Holds references to Python objects, and drops them from any thread.

#pragma once

#include <Python.h>

#include <memory>

namespace samedev::detail {

struct DropReference {
  void operator()(PyObject* object) const {
    Py_DecRef(object);
  }
};

/// A reference that ends while its thread still holds the GIL.
using PyLocal = std::unique_ptr<PyObject, DropReference>;

/// Calls `release` with the GIL and with no exception pending, which Python
/// code needs. Once the interpreter has shut down, it can only leak.
template <typename Release>
void release_in_python(Release release) noexcept {
  if (Py_IsInitialized() == 0) {
    return;
  }
  const PyGILState_STATE gil = PyGILState_Ensure();
  PyObject* type = nullptr;
  PyObject* value = nullptr;
  PyObject* traceback = nullptr;
  PyErr_Fetch(&type, &value, &traceback);
  release();
  PyErr_Restore(type, value, traceback);
  PyGILState_Release(gil);
}

/// Takes over a reference, which may then end anywhere.
inline std::shared_ptr<PyObject> share(PyObject* owned) {
  return std::shared_ptr<PyObject>(owned, [](PyObject* object) {
    release_in_python([object] { Py_DecRef(object); });
  });
}

} // namespace samedev::detail
