// An extension module that shows Python what the library makes of an object.

#include <samedev/python.h>

#include <optional>
#include <string_view>
#include <thread>
#include <utility>

namespace {

using samedev::ConsumerStream;
using samedev::ImportedTensor;
using samedev::TensorView;
using samedev::python::PythonError;

constexpr const char* capsule_name = "exchange.ImportedTensor";

/// None, False for no ordering, or (device type, index, handle).
ConsumerStream read_consumer(PyObject* object) {
  if (object == Py_None) {
    return {};
  }
  if (object == Py_False) {
    return ConsumerStream::unordered();
  }
  int type = 0;
  int index = 0;
  unsigned long long handle = 0;
  if (PyArg_ParseTuple(object, "iiK", &type, &index, &handle) == 0) {
    throw PythonError::fetch();
  }
  return samedev::Stream(
      {static_cast<samedev::DeviceType>(type), index}, handle);
}

PyObject* to_tuple(samedev::IntSpan values) {
  PyObject* tuple = PyTuple_New(static_cast<Py_ssize_t>(values.size()));
  Py_ssize_t index = 0;
  for (const int64_t value : values) {
    PyTuple_SetItem(tuple, index++, PyLong_FromLongLong(value));
  }
  return tuple;
}

using Slot = std::optional<ImportedTensor>;

Slot* slot_of(PyObject* capsule) {
  return static_cast<Slot*>(PyCapsule_GetPointer(capsule, capsule_name));
}

/// A dict of the view's properties, in which `owner` holds the import.
PyObject* describe(ImportedTensor tensor) {
  const TensorView view = tensor.view();
  constexpr const char* kinds[] = {"ordinary", "pinned", "managed"};
  PyObject* owner = PyCapsule_New(
      new Slot(std::move(tensor)), capsule_name, [](PyObject* capsule) {
        delete slot_of(capsule);
      });
  return Py_BuildValue(
      "{sN sN sN sN ss ss ss sN sN}",
      "owner",
      owner,
      "address",
      PyLong_FromVoidPtr(const_cast<void*>(view.data())),
      "sizes",
      to_tuple(view.sizes()),
      "strides",
      to_tuple(view.strides()),
      "dtype",
      view.dtype().str().c_str(),
      "device",
      view.device().str().c_str(),
      "memory",
      kinds[static_cast<int>(view.memory_kind())],
      "read_only",
      PyBool_FromLong(view.is_read_only() ? 1 : 0),
      "contiguous",
      PyBool_FromLong(view.is_contiguous() ? 1 : 0));
}

PyObject* import_by(
    std::string_view protocol,
    PyObject* object,
    const ConsumerStream& consumer) {
  namespace python = samedev::python;
  if (protocol == "dlpack") {
    return describe(python::from_dlpack(object, consumer));
  }
  if (protocol == "array") {
    return describe(python::from_cuda_array_interface(object, consumer));
  }
  if (protocol == "masked") {
    samedev::MaskedTensor masked =
        python::from_masked_cuda_array_interface(object, consumer);
    return Py_BuildValue(
        "NN",
        describe(std::move(masked.values)),
        masked.mask ? describe(std::move(*masked.mask)) : Py_NewRef(Py_None));
  }
  if (protocol == "buffer") {
    return describe(python::from_buffer(object));
  }
  return describe(python::from_object(object, consumer));
}

PyObject* take(PyObject* /*module*/, PyObject* arguments) try {
  const char* protocol = nullptr;
  PyObject* object = nullptr;
  PyObject* consumer = nullptr;
  if (PyArg_ParseTuple(arguments, "sOO", &protocol, &object, &consumer) == 0) {
    return nullptr;
  }
  return import_by(protocol, object, read_consumer(consumer));
} catch (const std::exception& error) {
  return samedev::python::set_error(error);
}

PyObject* take_floats(PyObject* /*module*/, PyObject* arguments) try {
  PyObject* object = nullptr;
  long long count = 0;
  long long offset = 0;
  if (PyArg_ParseTuple(arguments, "OLL", &object, &count, &offset) == 0) {
    return nullptr;
  }
  return describe(
      samedev::python::from_buffer(
          object, samedev::dtype_of<float>, count, offset));
} catch (const std::exception& error) {
  return samedev::python::set_error(error);
}

/// What C++ that handles a failed import sees.
PyObject* message_of_failure(PyObject* /*module*/, PyObject* object) try {
  return describe(samedev::python::from_object(object));
} catch (const samedev::Error& error) {
  return PyUnicode_FromString(error.what());
}

PyObject* release_without_gil(PyObject* /*module*/, PyObject* owner) {
  Slot* slot = slot_of(owner);
  PyThreadState* state = PyEval_SaveThread();
  std::thread([slot] { slot->reset(); }).join();
  PyEval_RestoreThread(state);
  return Py_NewRef(Py_None);
}

PyObject* release_while_raising(PyObject* /*module*/, PyObject* owner) {
  Slot* slot = slot_of(owner);
  PyErr_SetString(PyExc_KeyError, "raised before the release");
  slot->reset();
  return nullptr;
}

/// The import then ends after the interpreter has.
PyObject* keep_until_exit(PyObject* /*module*/, PyObject* owner) {
  static Slot kept;
  kept = std::move(*slot_of(owner));
  return Py_NewRef(Py_None);
}

/// The address of a deleter that sets the tensor's flags to 1 if it is called
/// with the GIL. A ctypes callback would take the GIL itself.
PyObject* gil_recorder(PyObject* /*module*/, PyObject* /*unused*/) {
  void (*deleter)(DLManagedTensorVersioned*) = [](auto* tensor) {
    const PyGILState_STATE before = PyGILState_Ensure();
    tensor->flags = before == PyGILState_LOCKED ? 1 : 0;
    PyGILState_Release(before);
  };
  return PyLong_FromVoidPtr(reinterpret_cast<void*>(deleter));
}

PyMethodDef methods[] = {
    {"take", take, METH_VARARGS, nullptr},
    {"take_floats", take_floats, METH_VARARGS, nullptr},
    {"message_of_failure", message_of_failure, METH_O, nullptr},
    {"release_without_gil", release_without_gil, METH_O, nullptr},
    {"release_while_raising", release_while_raising, METH_O, nullptr},
    {"keep_until_exit", keep_until_exit, METH_O, nullptr},
    {"gil_recorder", gil_recorder, METH_NOARGS, nullptr},
    {}};

PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    "exchange",
    nullptr,
    0,
    methods,
    nullptr,
    nullptr,
    nullptr,
    nullptr};

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
PyMODINIT_FUNC PyInit_exchange() {
  return PyModuleDef_Init(&definition);
}
