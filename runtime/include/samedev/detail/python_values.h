// Reads the plain Python values that producers describe their arrays with.

#pragma once

#include <samedev/python/error.h>

#include <cstdint>
#include <string>
#include <vector>

namespace samedev::detail {

/// Takes a C API call's new reference, or throws the exception that it raised.
inline PyLocal py_result(PyObject* result) {
  if (result == nullptr) {
    throw python::PythonError::fetch();
  }
  return PyLocal(result);
}

/// Null if there is none. A property's other exceptions are thrown.
inline PyLocal py_optional_attribute(PyObject* object, const char* name) {
  PyObject* found = PyObject_GetAttrString(object, name);
  if (found == nullptr && PyErr_ExceptionMatches(PyExc_AttributeError) != 0) {
    PyErr_Clear();
    return nullptr;
  }
  return py_result(found);
}

inline std::string py_utf8(PyObject* text) {
  Py_ssize_t size = 0;
  const char* utf8 = PyUnicode_AsUTF8AndSize(text, &size);
  if (utf8 == nullptr) {
    throw python::PythonError::fetch();
  }
  return std::string(utf8, static_cast<size_t>(size));
}

[[noreturn]] inline void
throw_unexpected(const char* what, const char* expected, PyObject* found) {
  // A large array's repr would bury the message. Being ASCII, it can be cut
  // anywhere.
  constexpr size_t longest = 80;
  const std::string text = py_utf8(py_result(PyObject_ASCII(found)).get());
  throw Error(
      std::string(what) + " must be " + expected + ", not " +
      text.substr(0, longest) + (text.size() > longest ? "..." : ""));
}

/// Accepts whatever has `__index__`, such as NumPy's integers and enums.
template <typename Integer>
Integer py_integer(
    PyObject* object,
    Integer (*convert)(PyObject*),
    const char* what,
    const char* expected) {
  if (PyIndex_Check(object) == 0) {
    throw_unexpected(what, expected, object);
  }
  const Integer value = convert(py_result(PyNumber_Index(object)).get());
  if (PyErr_Occurred() != nullptr) {
    PyErr_Clear();
    throw_unexpected(what, expected, object);
  }
  return value;
}

inline int64_t py_int64(PyObject* object, const char* what) {
  return py_integer(object, PyLong_AsLongLong, what, "a 64-bit integer");
}

inline uintptr_t py_address(PyObject* object, const char* what) {
  return py_integer(object, PyLong_AsSize_t, what, "an address");
}

/// A list is accepted too, and is copied, since `__index__` could change it.
inline PyLocal py_tuple(PyObject* object, const char* what) {
  if (!PyTuple_Check(object) && !PyList_Check(object)) {
    throw_unexpected(what, "a tuple", object);
  }
  return py_result(PySequence_Tuple(object));
}

inline PyLocal py_pair(PyObject* object, const char* what) {
  PyLocal tuple = py_tuple(object, what);
  if (PyTuple_Size(tuple.get()) != 2) {
    throw_unexpected(what, "a pair", object);
  }
  return tuple;
}

inline std::vector<int64_t> py_int64s(PyObject* object, const char* what) {
  const PyLocal tuple = py_tuple(object, what);
  const std::string item = std::string("each item of ") + what;
  std::vector<int64_t> values;
  values.reserve(static_cast<size_t>(PyTuple_Size(tuple.get())));
  for (Py_ssize_t i = 0; i < PyTuple_Size(tuple.get()); ++i) {
    values.push_back(py_int64(PyTuple_GetItem(tuple.get(), i), item.c_str()));
  }
  return values;
}

} // namespace samedev::detail
