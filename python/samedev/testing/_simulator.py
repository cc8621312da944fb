"""Calls the simulator that `samedev simulate` has loaded into this process."""

import contextlib
import ctypes
from collections.abc import Iterable, Iterator

# The first field says what happened. runtime/simulator/protocol.h and log.h list the others.
Record = list[str]

_process = ctypes.CDLL(None)


def is_simulated() -> bool:
    """Returns whether this process runs under `samedev simulate`."""
    return hasattr(_process, "samedev_start_recording")


@contextlib.contextmanager
def recording(host_memory: Iterable[tuple[int, int]]) -> Iterator[list[Record]]:
    """Fills the list as the block ends. No launch may get `host_memory`: addresses with sizes."""
    records: list[Record] = []
    stop = _process.samedev_stop_recording
    stop.restype = ctypes.c_char_p
    for start, size in host_memory:
        _process.samedev_watch_host_memory(ctypes.c_void_p(start), ctypes.c_size_t(size))
    _process.samedev_start_recording()
    try:
        yield records
    finally:
        lines = stop().decode(errors="replace").split("\n")
        records += [line.split("\t") for line in lines if line]


@contextlib.contextmanager
def without_context(device: int) -> Iterator[None]:
    """Makes a GPU seem to PyTorch as if the process had not used it."""
    _process.samedev_set_has_context(device, False)
    try:
        yield
    finally:
        _process.samedev_set_has_context(device, True)


def stream_key(device: int, handle: int) -> str:
    """Returns the stream's name in a record."""
    return f"{device}/{handle}"
