// Imports a DLPack capsule, or a Python object that has `__dlpack__`.

#pragma once

#include <samedev/detail/python_values.h>

#include <samedev/detail/python_torch_device.h>
#include <samedev/dlpack.h>

#include <climits>
#include <optional>
#include <string>

namespace samedev {
namespace detail {

/// DLPack asks a deleter to take the GIL itself, and not every one does.
template <typename Managed>
void call_dlpack_deleter_in_python(void* erased) {
  release_in_python([erased] { call_dlpack_deleter<Managed>(erased); });
}

/// Returns null, with Python's exception pending, if the producer refuses.
inline PyObject* call_dlpack(PyObject* method, PyObject* stream) {
  const PyLocal none = py_result(PyTuple_New(0));
  const PyLocal versioned = py_result(Py_BuildValue(
      "{s:O,s:(II)}",
      "stream",
      stream,
      "max_version",
      dlpack_version.major,
      dlpack_version.minor));
  PyObject* capsule = PyObject_Call(method, none.get(), versioned.get());
  if (capsule != nullptr || PyErr_ExceptionMatches(PyExc_TypeError) == 0) {
    return capsule;
  }
  // A producer from before DLPack 1.0 has no max_version.
  PyErr_Clear();
  const PyLocal legacy = py_result(Py_BuildValue("{s:O}", "stream", stream));
  return PyObject_Call(method, none.get(), legacy.get());
}

inline PyObject* call_dlpack(PyObject* method, Stream stream) {
  return call_dlpack(
      method, py_result(PyLong_FromSize_t(dlpack_stream_number(stream))).get());
}

struct AnnouncedDevice {
  /// Empty for host memory, which has no stream.
  std::optional<Device> gpu;
  bool managed = false;
};

inline AnnouncedDevice announced_device(PyObject* object) {
  const char* what = "the result of __dlpack_device__";
  const PyLocal pair = py_pair(
      py_result(PyObject_CallMethod(object, "__dlpack_device__", nullptr))
          .get(),
      what);
  const std::vector<int64_t> numbers = py_int64s(pair.get(), what);
  const int64_t type = numbers[0];
  if (type == kDLCPU || type == kDLCUDAHost || type == kDLROCMHost) {
    return {};
  }
  if ((type != kDLCUDA && type != kDLCUDAManaged && type != kDLROCM) ||
      numbers[1] < 0 || numbers[1] > INT_MAX) {
    throw_unexpected(what, "the CPU, or a CUDA or ROCm GPU", pair.get());
  }
  return {
      Device(
          type == kDLROCM ? DeviceType::HIP : DeviceType::CUDA,
          static_cast<int>(numbers[1])),
      type == kDLCUDAManaged};
}

inline namespace SAMEDEV_BACKEND {

/// Renaming the capsule stops its destructor from calling the deleter too. The
/// capsule keeps the pointer `used_name`.
template <typename Managed>
ImportedTensor
take_from_capsule(PyObject* capsule, const char* name, const char* used_name) {
  auto* managed = static_cast<Managed*>(PyCapsule_GetPointer(capsule, name));
  if (PyCapsule_SetName(capsule, used_name) != 0) {
    throw python::PythonError::fetch();
  }
  return adopt_dlpack(managed, call_dlpack_deleter_in_python<Managed>);
}

inline ImportedTensor consume_capsule(PyObject* capsule) {
  if (PyCapsule_IsValid(capsule, "dltensor_versioned") != 0) {
    return take_from_capsule<DLManagedTensorVersioned>(
        capsule, "dltensor_versioned", "used_dltensor_versioned");
  }
  if (PyCapsule_IsValid(capsule, "dltensor") != 0) {
    return take_from_capsule<DLManagedTensor>(
        capsule, "dltensor", "used_dltensor");
  }
  if (PyCapsule_IsValid(capsule, "used_dltensor_versioned") != 0 ||
      PyCapsule_IsValid(capsule, "used_dltensor") != 0) {
    throw Error("the DLPack capsule has been consumed already");
  }
  throw_unexpected("the exported tensor", "a DLPack capsule", capsule);
}

/// Has the producer make `stream` wait. Its GPU is made current, since that is
/// what a default stream's number refers to.
inline ImportedTensor export_to_stream(PyObject* method, Stream stream) {
  const bool cuda = stream.device().is_cuda();
  const DeviceGuard guard(cuda ? stream.device() : DeviceType::CPU);
  PyObject* capsule = call_dlpack(method, stream);
  // PyTorch refuses the per-thread stream, which waits for the legacy one
  // anyway.
  if (capsule == nullptr && stream.handle() == Stream::per_thread_handle &&
      PyErr_ExceptionMatches(PyExc_Exception) != 0) {
    PyErr_Clear();
    capsule = call_dlpack(method, Stream::legacy_default(stream.device()));
  }
  return consume_capsule(py_result(capsule).get());
}

/// The GPU of managed memory is known only once it has been exported.
inline ImportedTensor export_managed(
    PyObject* method,
    const ConsumerStream& consumer) {
  if (const std::optional<Stream> named = consumer.named()) {
    return export_to_stream(method, *named);
  }
  // None is the legacy default stream too, and all that NumPy accepts.
  ImportedTensor tensor =
      consume_capsule(py_result(call_dlpack(method, Py_None)).get());
  order_after(
      consumer.on(tensor.view().device()),
      Stream::legacy_default(current_device()));
  return tensor;
}

inline ImportedTensor export_from_gpu(
    PyObject* object,
    PyObject* method,
    Device gpu,
    bool managed,
    const ConsumerStream& consumer) {
  const DeviceGuard guard(gpu.is_cuda() && !managed ? gpu : DeviceType::CPU);
  const TorchDeviceScope torch_scope(object, gpu.index());
  if (!consumer.is_ordered()) {
    const PyLocal no_ordering = py_result(PyLong_FromLong(-1));
    return consume_capsule(
        py_result(call_dlpack(method, no_ordering.get())).get());
  }
  const Stream stream = consumer.on(gpu);
  if (stream.device() != gpu && !(gpu.is_cuda() && stream.device().is_cuda())) {
    throw Error(
        "cannot order a stream of " + stream.device().str() +
        " after a tensor on " + gpu.str());
  }
  if (managed) {
    return export_managed(method, consumer);
  }
  if (stream.device() == gpu) {
    return export_to_stream(method, stream);
  }
  // A producer takes the number for a stream of its own GPU, so another GPU's
  // stream waits by way of one that is.
  const Stream relay = Stream::legacy_default(gpu);
  ImportedTensor tensor = export_to_stream(method, relay);
  order_after(stream, relay);
  return tensor;
}

} // namespace SAMEDEV_BACKEND
} // namespace detail

namespace python {
inline namespace SAMEDEV_BACKEND {

/// Has the producer make `consumer` wait for its work. A bare capsule cannot be
/// asked, so whoever made it must have seen to that.
[[nodiscard]] inline ImportedTensor from_dlpack(
    PyObject* object,
    const ConsumerStream& consumer = {}) {
  if (PyCapsule_CheckExact(object)) {
    return detail::consume_capsule(object);
  }
  const detail::PyLocal method =
      detail::py_optional_attribute(object, "__dlpack__");
  if (!method) {
    detail::throw_unexpected(
        "the tensor", "a DLPack capsule or have __dlpack__", object);
  }
  const detail::AnnouncedDevice announced = detail::announced_device(object);
  ImportedTensor tensor = announced.gpu
      ? detail::export_from_gpu(
            object, method.get(), *announced.gpu, announced.managed, consumer)
      : detail::consume_capsule(
            detail::py_result(detail::call_dlpack(method.get(), Py_None))
                .get());

  // The streams were ordered for the announced device.
  const Device expected = announced.gpu.value_or(DeviceType::CPU);
  const Device found = tensor.view().device();
  if (announced.managed ? !found.is_cuda() : found != expected) {
    throw Error(
        "__dlpack_device__ said " + expected.str() + ", but the tensor is on " +
        found.str());
  }
  return tensor;
}

} // namespace SAMEDEV_BACKEND
} // namespace python
} // namespace samedev
