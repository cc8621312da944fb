"""Producers for what PyTorch and NumPy cannot export without a GPU, or never would."""

import ctypes

from extension import LEGACY

DL_CPU, DL_CUDA, DL_CUDA_HOST, DL_ROCM, DL_MANAGED = 1, 2, 3, 10, 13

Deleter = ctypes.CFUNCTYPE(None, ctypes.c_void_p)
new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, *[ctypes.c_void_p] * 3)(
    ("PyCapsule_New", ctypes.pythonapi)
)
VERSIONED = ctypes.c_char_p(b"dltensor_versioned")


class VersionedTensor(ctypes.Structure):
    """DLManagedTensorVersioned, with its members' fields in line."""

    _fields_ = (
        ("major", ctypes.c_uint32),
        ("minor", ctypes.c_uint32),
        ("manager_ctx", ctypes.c_void_p),
        ("deleter", Deleter),
        ("flags", ctypes.c_uint64),
        ("data", ctypes.c_void_p),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.c_void_p),
        ("strides", ctypes.c_void_p),
        ("byte_offset", ctypes.c_uint64),
    )


class DLPackProducer:
    """Exports a scalar, and records what it is asked. It must outlive the import."""

    def __init__(self, device, address=0x1000):
        self.device = device
        self.streams = []
        self.deletions = 0
        self.tensor = VersionedTensor(
            major=1, deleter=Deleter(self._delete), data=address, bits=32, lanes=1
        )
        self.tensor.device_type, self.tensor.device_id = device

    def _delete(self, _tensor):
        self.deletions += 1

    def __dlpack_device__(self):
        return self.device

    def __dlpack__(self, *, stream="absent", max_version=None):
        assert max_version[0] == 1
        self.streams.append(stream)
        return new_capsule(ctypes.addressof(self.tensor), VERSIONED, None)


class BusyProducer(DLPackProducer):
    """Has work pending on a GPU of the double, and orders streams as the protocol asks."""

    def __init__(self, gpus, index, managed=False):
        if managed:
            super().__init__((DL_MANAGED, 0), gpus.allocate_managed(index))
        else:
            super().__init__((DL_CUDA, index), gpus.allocate(index))
        self.gpus = gpus
        self.stream = gpus.new_stream(index)
        self.work = gpus.launch(self.stream)

    def __dlpack__(self, *, stream=None, max_version=None, **_from_numpy):
        if self.device[0] == DL_CUDA and self.gpus.current() != self.device[1]:
            raise BufferError("like PyTorch, this exports only from the current GPU")
        if stream != -1:
            self.gpus.wait(LEGACY if stream is None else stream, self.stream)
        return super().__dlpack__(stream=stream, max_version=max_version)


class ArrayProducer:
    def __init__(self, address, without=None, **entries):
        interface = {"version": 3, "shape": (2, 3), "typestr": "<f4", "data": (address, False)}
        interface.pop(without, None)
        self.__cuda_array_interface__ = interface | entries
