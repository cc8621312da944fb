"""Loads a build of exchange.cpp, and drives the CUDA runtime's double inside it."""

import contextlib
import ctypes
import importlib.util
from types import SimpleNamespace

CUDA, HIP = 1, 6
LEGACY, PER_THREAD = 1, 2
UNORDERED = False


class Extension:
    def __init__(self, path):
        spec = importlib.util.spec_from_file_location("exchange", path)
        self.module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self.module)

    def take(self, source, protocol="any", stream=None):
        return SimpleNamespace(**self.module.take(protocol, source, stream))

    def take_masked(self, source):
        parts = self.module.take("masked", source, None)
        return [part and SimpleNamespace(**part) for part in parts]

    def take_floats(self, source, count=-1, offset=0):
        return SimpleNamespace(**self.module.take_floats(source, count, offset))


class Gpus:
    """A stream is (CUDA, index, handle), as the extension takes it."""

    def __init__(self, path):
        self.runtime = ctypes.CDLL(path)
        self.runtime.double_precedes.restype = ctypes.c_bool
        self.runtime.double_reset(4)

    def current(self):
        index = ctypes.c_int()
        assert self.runtime.cudaGetDevice(ctypes.byref(index)) == 0
        return index.value

    @contextlib.contextmanager
    def on(self, index):
        before = self.current()
        assert self.runtime.cudaSetDevice(index) == 0
        yield
        assert self.runtime.cudaSetDevice(before) == 0

    def _create(self, index, function, *arguments):
        handle = ctypes.c_void_p()
        with self.on(index):
            assert function(ctypes.byref(handle), *arguments) == 0
        return handle.value

    def allocate(self, index):
        return self._create(index, self.runtime.cudaMalloc, ctypes.c_size_t(256))

    def allocate_managed(self, index):
        return self._create(index, self.runtime.cudaMallocManaged, ctypes.c_size_t(256), 1)

    def new_stream(self, index):
        non_blocking = 1
        return (
            CUDA,
            index,
            self._create(index, self.runtime.cudaStreamCreateWithFlags, non_blocking),
        )

    def launch(self, stream):
        with self.on(stream[1]):
            number = self.runtime.double_launch(ctypes.c_void_p(stream[2]))
        assert number >= 0
        return number

    def precedes(self, first, second):
        return self.runtime.double_precedes(first, second)

    def wait(self, handle, earlier):
        """Makes a stream wait, as a producer does that is given only its handle."""
        event = ctypes.c_void_p(self._create(earlier[1], self.runtime.cudaEventCreateWithFlags, 0))
        assert self.runtime.cudaEventRecord(event, ctypes.c_void_p(earlier[2])) == 0
        assert self.runtime.cudaStreamWaitEvent(ctypes.c_void_p(handle), event, 0) == 0
        assert self.runtime.cudaEventDestroy(event) == 0
