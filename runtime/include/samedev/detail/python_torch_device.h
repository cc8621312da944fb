// Switches PyTorch's own current GPU, from which alone it exports a tensor.
//
// That is not always CUDA's. PyTorch puts off going back to a GPU that has no
// context, so a program that uses only cuda:1 has CUDA on 1 and PyTorch on 0.

#pragma once

#include <samedev/detail/python_values.h>

namespace samedev::detail {

/// `with torch.cuda.device(index):` if `object` is a tensor of PyTorch's, and
/// else nothing. It never imports PyTorch.
class TorchDeviceScope {
 public:
  TorchDeviceScope(PyObject* object, int index) {
    PyObject* found = PyDict_GetItemString(PyImport_GetModuleDict(), "torch");
    if (found == nullptr) {
      return;
    }
    Py_IncRef(found);
    const PyLocal torch(found);
    const PyLocal tensor_type = py_optional_attribute(torch.get(), "Tensor");
    if (!tensor_type || !PyType_Check(tensor_type.get()) ||
        !PyObject_TypeCheck(
            object, reinterpret_cast<PyTypeObject*>(tensor_type.get()))) {
      return;
    }
    const PyLocal cuda = py_result(PyObject_GetAttrString(torch.get(), "cuda"));
    context_ = py_result(PyObject_CallMethod(cuda.get(), "device", "i", index));
    py_result(PyObject_CallMethod(context_.get(), "__enter__", nullptr));
  }

  TorchDeviceScope(const TorchDeviceScope&) = delete;
  TorchDeviceScope& operator=(const TorchDeviceScope&) = delete;

  ~TorchDeviceScope() {
    if (context_) {
      release_in_python([this] {
        Py_DecRef(PyObject_CallMethod(
            context_.get(), "__exit__", "OOO", Py_None, Py_None, Py_None));
      });
    }
  }

 private:
  PyLocal context_;
};

} // namespace samedev::detail
