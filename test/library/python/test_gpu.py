"""Exchanges arrays with PyTorch and CuPy on a real GPU, through the real CUDA runtime."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch
from extension import CUDA, PER_THREAD, Extension

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="this machine has no GPU")

SLOW = 200_000_000


@pytest.fixture(scope="module")
def real():
    return Extension(os.environ["EXCHANGE_ON_CUDART"])


@pytest.fixture
def cupy():
    return pytest.importorskip("cupy")


def alias(view):
    """A tensor on a contiguous float32 view's memory, made with no ordering of its own."""
    entries = {"version": 2, "shape": view.sizes, "typestr": "<f4", "data": (view.address, False)}
    return torch.as_tensor(SimpleNamespace(__cuda_array_interface__=entries))


@pytest.mark.parametrize("protocol", ["dlpack", "array"])
def test_a_tensor_on_each_gpu(real, protocol):
    for index in range(torch.cuda.device_count()):
        tensor = torch.ones(4, 6, device=f"cuda:{index}").T[1:]
        view = real.take(tensor, protocol)
        assert (view.device, view.address) == (f"cuda:{index}", tensor.data_ptr())
        assert (view.sizes, view.strides) == (tensor.shape, tensor.stride())
    assert torch.cuda.current_device() == 0


@pytest.mark.skipif(torch.cuda.device_count() < 2, reason="it needs two GPUs")
def test_a_program_that_never_uses_the_first_gpu():
    script = """
import os, torch, extension
real = extension.Extension(os.environ["EXCHANGE_ON_CUDART"])
assert real.take(torch.ones(3, device="cuda:1")).device == "cuda:1"
assert torch.cuda.current_device() == 0
"""
    subprocess.run([sys.executable, "-B", "-c", script], cwd=Path(__file__).parent, check=True)


def test_a_pinned_tensor(real):
    tensor = torch.ones(3).pin_memory()
    view = real.take(tensor)
    assert (view.device, view.address) == ("cpu", tensor.data_ptr())


def test_the_per_thread_stream_with_pytorch(real):
    assert real.take(torch.ones(3, device="cuda"), stream=(CUDA, 0, PER_THREAD)).device == "cuda:0"


def test_the_consumer_waits_for_pytorch(real):
    tensor = torch.zeros(8, device="cuda")
    producer, consumer = torch.cuda.Stream(), torch.cuda.Stream()
    torch.cuda.synchronize()
    # The first round may load kernels, which orders everything.
    for value in (1, 2):
        with torch.cuda.stream(producer):
            torch.cuda._sleep(SLOW)
            tensor.fill_(value)
            view = real.take(tensor, stream=(CUDA, 0, consumer.cuda_stream))
        with torch.cuda.stream(consumer):
            assert alias(view).tolist() == [value] * 8


@pytest.mark.parametrize("protocol", ["dlpack", "array"])
def test_the_consumer_waits_for_cupy(real, cupy, protocol):
    array = cupy.zeros(8, "float32")
    producer, consumer = cupy.cuda.Stream(non_blocking=True), torch.cuda.Stream()
    torch.cuda.synchronize()
    for value in (1, 2):
        with producer, torch.cuda.stream(torch.cuda.ExternalStream(producer.ptr)):
            torch.cuda._sleep(SLOW)
            array.fill(value)
            view = real.take(array, protocol, (CUDA, 0, consumer.cuda_stream))
        with torch.cuda.stream(consumer):
            assert alias(view).tolist() == [value] * 8
        del view


@pytest.mark.parametrize("protocol", ["dlpack", "array"])
def test_the_managed_memory_of_cupy(real, cupy, protocol):
    array = cupy.ndarray(8, "float32", cupy.cuda.malloc_managed(32))
    view = real.take(array, protocol)
    assert (view.device, view.memory, view.address) == ("cuda:0", "managed", array.data.ptr)
