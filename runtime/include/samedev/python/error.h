// Carries errors between C++ and Python.

#pragma once

#include <samedev/detail/python_object.h>
#include <samedev/error.h>

#include <exception>
#include <memory>
#include <new>
#include <string>
#include <utility>

namespace samedev::python {

/// An exception that Python raised. It is no longer pending there, so code that
/// catches it as an Error may go on.
class PythonError : public Error {
 public:
  /// Takes the pending exception, of which there must be one.
  [[nodiscard]] static PythonError fetch() {
    PyObject* type = nullptr;
    PyObject* value = nullptr;
    PyObject* traceback = nullptr;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    if (traceback != nullptr) {
      PyException_SetTraceback(value, traceback);
    }
    Py_DecRef(type);
    Py_DecRef(traceback);
    return PythonError(detail::share(value));
  }

  /// Raises it in Python again. It needs the GIL.
  void restore() const {
    const detail::PyLocal type(PyObject_Type(exception_.get()));
    PyErr_SetObject(type.get(), exception_.get());
  }

 private:
  explicit PythonError(std::shared_ptr<PyObject> raised)
      : Error(describe(raised.get())), exception_(std::move(raised)) {}

  static std::string describe(PyObject* raised) {
    const detail::PyLocal text(PyObject_Repr(raised));
    const char* utf8 =
        text ? PyUnicode_AsUTF8AndSize(text.get(), nullptr) : nullptr;
    PyErr_Clear();
    return utf8 != nullptr ? utf8 : "a Python exception that has no repr";
  }

  std::shared_ptr<PyObject> exception_;
};

/// Raises `error` in Python: a producer's exception as it was, and a refused
/// import as BufferError. Returns null, for an extension function to return.
inline PyObject* set_error(const std::exception& error) {
  if (const auto* raised = dynamic_cast<const PythonError*>(&error)) {
    raised->restore();
  } else if (dynamic_cast<const Error*>(&error) != nullptr) {
    PyErr_SetString(PyExc_BufferError, error.what());
  } else if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    PyErr_NoMemory();
  } else {
    PyErr_SetString(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

} // namespace samedev::python
