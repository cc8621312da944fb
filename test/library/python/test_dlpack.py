"""DLPack: real capsules from PyTorch and NumPy, and the streams of GPUs that are the double's."""

import contextlib
import ctypes
import weakref

import numpy as np
import pytest
import torch
from extension import CUDA, HIP, LEGACY, PER_THREAD, UNORDERED
from producers import DL_CPU, DL_CUDA, DL_CUDA_HOST, DL_ROCM, BusyProducer, DLPackProducer
from torch.testing import make_tensor

NUMPY_TYPES = ["bool", "uint8", "int16", "uint32", "int64", "float16", "float64", "complex64"]
TORCH_TYPES = [*NUMPY_TYPES, "bfloat16", "complex128", "float8_e4m3fn", "float8_e5m2"]
LAYOUTS = {
    "row-major": lambda x: x,
    "transposed": lambda x: x.T,
    "sliced": lambda x: x[1:, 1::2],
    "broadcast": lambda x: x[:1].expand(3, 6),
    "scalar": lambda x: x[2, 3],
}
EXPORTS = {
    "object": lambda x: x,
    "legacy capsule": lambda x: x.__dlpack__(),
    "versioned capsule": lambda x: x.__dlpack__(max_version=(1, 0)),
}


@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_view_addresses_each_element_of_a_tensor(library, layout, export):
    tensor = LAYOUTS[layout](make_tensor((4, 6), dtype=torch.float32, device="cpu"))
    view = library.take(EXPORTS[export](tensor))
    assert (view.device, view.sizes, view.address) == ("cpu", tensor.shape, tensor.data_ptr())
    assert view.contiguous == tensor.is_contiguous()
    for index in np.ndindex(view.sizes):
        offset = sum(i * stride for i, stride in zip(index, view.strides, strict=True))
        assert ctypes.c_float.from_address(view.address + 4 * offset).value == tensor[index]


@pytest.mark.parametrize("name", TORCH_TYPES)
def test_the_types_of_pytorch(library, name):
    assert library.take(torch.empty(3, dtype=getattr(torch, name))).dtype == name


def test_the_packed_type_of_pytorch(library):
    view = library.take(torch.empty(3, dtype=torch.float4_e2m1fn_x2))
    assert (view.dtype, view.sizes) == ("float4_e2m1fnx2", (3,))


@pytest.mark.parametrize("name", NUMPY_TYPES)
def test_the_types_of_numpy(library, name):
    assert library.take(np.empty(3, name), "dlpack").dtype == name


@pytest.mark.parametrize("make", [torch.empty, np.empty])
def test_an_empty_tensor(library, make):
    assert library.take(make((2, 0, 3))).sizes == (2, 0, 3)


def test_negative_strides(library):
    array = np.arange(6.0).reshape(2, 3)[::-1, ::-2]
    view = library.take(array, "dlpack")
    assert (view.address, view.strides) == (array.ctypes.data, (-3, -2))


def test_the_read_only_flag(library):
    array = np.zeros(3)
    assert not library.take(array, "dlpack").read_only
    array.flags.writeable = False
    assert library.take(array, "dlpack").read_only


@pytest.mark.parametrize("export", ["legacy capsule", "versioned capsule"])
def test_a_capsule_is_consumed_once(library, export):
    array = np.zeros(3)
    alive = weakref.ref(array)
    capsule = EXPORTS[export](array)
    view = library.take(capsule)
    assert '"used_dltensor' in repr(capsule)
    with pytest.raises(BufferError, match="consumed already"):
        library.take(capsule)
    del array, capsule
    assert alive() is not None
    del view
    assert alive() is None


def test_pytorch_and_the_library_see_what_the_other_consumed(library):
    capsule = torch.ones(3).__dlpack__()
    torch.from_dlpack(capsule)
    with pytest.raises(BufferError, match="consumed already"):
        library.take(capsule)
    capsule = torch.ones(3).__dlpack__()
    library.take(capsule)
    with pytest.raises(RuntimeError, match="only once"):
        torch.from_dlpack(capsule)


def test_a_producer_without_max_version(library):
    array = np.zeros(3)

    class Old:
        def __dlpack_device__(self):
            return array.__dlpack_device__()

        def __dlpack__(self, stream=None):
            return array.__dlpack__(stream=stream)

    assert library.take(Old()).address == array.ctypes.data


def test_a_producers_refusal_is_passed_on(library):
    tensor = torch.ones(3, requires_grad=True)
    with pytest.raises(BufferError, match="require gradient") as raised:
        library.take(tensor)
    assert raised.traceback[-1].name == "__dlpack__"
    assert "require gradient" in library.module.message_of_failure(tensor)


def test_another_major_version_is_deleted_once(library):
    producer = DLPackProducer((DL_CPU, 0))
    producer.tensor.major = 2
    with pytest.raises(BufferError, match=r"DLPack 2\.0"):
        library.take(producer)
    assert producer.deletions == 1


def test_a_producer_that_misreports_its_device(library):
    producer = DLPackProducer((DL_CUDA, 1))
    producer.device = (DL_CPU, 0)
    with pytest.raises(BufferError, match="said cpu, but the tensor is on cuda:1"):
        library.take(producer)
    assert producer.deletions == 1


@pytest.mark.parametrize("device", [(8, 0), (DL_CUDA, -1), (DL_CUDA, 2**32), (1,), ("1", 0), None])
def test_a_malformed_or_foreign_device(library, device):
    producer = DLPackProducer((DL_CPU, 0))
    producer.device = device
    with pytest.raises(BufferError, match="__dlpack_device__ must be"):
        library.take(producer)
    assert producer.streams == []


def test_what_is_not_dlpack(library):
    with pytest.raises(BufferError, match="have __dlpack__, not b''"):
        library.take(b"", "dlpack")
    with pytest.raises(BufferError, match="must be a DLPack capsule, not <capsule"):
        library.take(library.take(b"").owner)


@pytest.mark.parametrize(
    ("device", "consumer", "number"),
    [
        (DL_CPU, None, None),
        (DL_CPU, (CUDA, 1, 0x7000), None),
        (DL_CPU, UNORDERED, None),
        (DL_CUDA_HOST, (CUDA, 1, 0x7000), None),
        (DL_CUDA, None, 1),
        (DL_CUDA, (CUDA, 1, LEGACY), 1),
        (DL_CUDA, (CUDA, 1, PER_THREAD), 2),
        (DL_CUDA, (CUDA, 1, 0x7000), 0x7000),
        (DL_CUDA, UNORDERED, -1),
        (DL_ROCM, None, 0),
        (DL_ROCM, (HIP, 1, 0), 0),
        (DL_ROCM, (HIP, 1, 0x7000), 0x7000),
        (DL_ROCM, UNORDERED, -1),
    ],
)
def test_the_stream_number_that_a_producer_gets(library, gpus, device, consumer, number):
    producer = DLPackProducer((device, 1))
    library.take(producer, stream=consumer)
    assert (producer.streams, producer.deletions) == ([number], 1)


@pytest.mark.parametrize(
    ("device", "consumer", "message"),
    [
        (DL_ROCM, (HIP, 1, PER_THREAD), "no number for ROCm's per-thread"),
        (DL_ROCM, (HIP, 0, LEGACY), "a stream of hip:0 after a tensor on hip:1"),
        (DL_ROCM, (CUDA, 1, LEGACY), "a stream of cuda:1 after a tensor on hip:1"),
        (DL_CUDA, (HIP, 1, LEGACY), "a stream of hip:1 after a tensor on cuda:1"),
    ],
)
def test_a_stream_that_cannot_be_named(library, gpus, device, consumer, message):
    producer = DLPackProducer((device, 1))
    with pytest.raises(BufferError, match=message):
        library.take(producer, stream=consumer)


@pytest.mark.parametrize("managed", [False, True])
@pytest.mark.parametrize("index", [1, 2])
@pytest.mark.parametrize("handle", [LEGACY, PER_THREAD, None])
def test_the_consumers_stream_waits(library, gpus, handle, index, managed):
    producer = BusyProducer(gpus, 1, managed)
    consumer = (CUDA, index, handle) if handle else gpus.new_stream(index)
    assert library.take(producer, stream=consumer).device == "cuda:1"
    assert gpus.precedes(producer.work, gpus.launch(consumer))


@pytest.mark.parametrize("managed", [False, True])
@pytest.mark.parametrize(("consumer", "waits"), [(None, True), (UNORDERED, False)])
def test_the_default_stream_of_the_tensors_gpu(library, gpus, consumer, waits, managed):
    producer = BusyProducer(gpus, 3, managed)
    library.take(producer, stream=consumer)
    assert gpus.precedes(producer.work, gpus.launch((CUDA, 3, LEGACY))) == waits


def test_a_producer_that_refuses_the_per_thread_stream(library, gpus):
    class LikePyTorch(BusyProducer):
        def __dlpack__(self, *, stream=None, max_version=None):
            if stream == PER_THREAD:
                raise BufferError("no per-thread stream")
            return super().__dlpack__(stream=stream, max_version=max_version)

    producer = LikePyTorch(gpus, 1)
    library.take(producer, stream=(CUDA, 1, PER_THREAD))
    assert gpus.precedes(producer.work, gpus.launch((CUDA, 1, PER_THREAD)))


@pytest.mark.parametrize("refuses", [False, True])
@pytest.mark.parametrize("consumer", [None, UNORDERED])
@pytest.mark.parametrize("device", [DL_CUDA, DL_ROCM])
def test_pytorch_has_a_current_gpu_of_its_own(
    library, gpus, monkeypatch, device, consumer, refuses
):
    current = [0]

    @contextlib.contextmanager
    def switch(index):
        current.append(index)
        yield
        current.pop()

    class OnGpu(torch.Tensor):
        def __dlpack_device__(self):
            return producer.device

        def __dlpack__(self, **arguments):
            assert current == [0, 1]
            if refuses:
                raise BufferError("refused")
            return producer.__dlpack__(**arguments)

    producer = DLPackProducer((device, 1))
    monkeypatch.setattr(torch.cuda, "device", switch)
    with pytest.raises(BufferError, match="refused") if refuses else contextlib.nullcontext():
        library.take(OnGpu(), stream=consumer)
    assert current == [0]


def test_managed_memory_by_way_of_numpy(library, gpus):
    producer = BusyProducer(gpus, 2, managed=True)
    view = library.take(np.from_dlpack(producer))
    assert (view.device, view.memory) == ("cuda:2", "managed")
    del view
    assert producer.deletions == 1
