"""Reading the dict of `__cuda_array_interface__`, whose pointers are the double's."""

import weakref

import numpy as np
import pytest
from producers import ArrayProducer


@pytest.mark.parametrize("version", range(4))
@pytest.mark.parametrize("optional", [{}, {"strides": None, "mask": None, "stream": None}])
def test_absent_and_none_mean_the_same(library, gpus, version, optional):
    address = gpus.allocate(2)
    view = library.take(ArrayProducer(address, version=version, **optional))
    assert (view.address, view.device, view.dtype) == (address, "cuda:2", "float32")
    assert (view.sizes, view.strides, view.read_only) == ((2, 3), (3, 1), False)


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint16", "float16", "float64", "complex64"])
def test_the_entries_that_numpy_writes(library, gpus, dtype):
    array = np.zeros((2, 4), dtype).T[::-2]
    address = gpus.allocate(1) + 128
    view = library.take(ArrayProducer(0, **array.__array_interface__ | {"data": (address, True)}))
    assert (view.dtype, view.sizes, view.strides, view.read_only) == (dtype, (2, 2), (-2, 4), True)


def test_lists_and_the_integers_of_numpy(library, gpus):
    producer = ArrayProducer(np.uint64(gpus.allocate(1)), shape=[np.int32(2), 3])
    assert library.take(producer).sizes == (2, 3)


@pytest.mark.parametrize(("version", "address"), [(0, None), (1, 0x1000), (2, 0), (3, 0)])
def test_an_empty_array(library, gpus, version, address):
    producer = ArrayProducer(address, version=version, shape=(0,))
    view = library.take(producer, stream=gpus.new_stream(3))
    assert (view.sizes, view.device, view.address) == ((0,), "cuda:3", 0)


@pytest.mark.parametrize("key", ["version", "shape", "typestr", "data"])
def test_a_missing_entry(library, gpus, key):
    with pytest.raises(BufferError, match=f"has no {key}"):
        library.take(ArrayProducer(gpus.allocate(0), without=key))


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ({"version": "3"}, "version must be a 64-bit integer, not '3'"),
        ({"version": 4}, "only 0 to 3"),
        ({"shape": 6}, "shape must be a tuple, not 6"),
        ({"shape": (2.0,)}, "each item of shape must be a 64-bit integer, not 2.0"),
        ({"shape": (2**63,)}, "each item of shape must be a 64-bit integer"),
        ({"shape": "é" * 100}, r"\.\.\.$"),
        ({"strides": ()}, "differ in length"),
        ({"strides": (12, 3)}, "not multiples of the item size"),
        ({"typestr": b"<f4"}, "typestr must be a str"),
        ({"typestr": ">f4"}, "byte order"),
        ({"data": (1,)}, "data must be a pair"),
        ({"data": (-8, False)}, "the data pointer must be an address, not -8"),
        ({"data": (2**64, False)}, "the data pointer must be an address"),
        ({"data": (None, False)}, "pointer is null"),
        ({"stream": 0}, "stream 0 is ambiguous"),
        ({"stream": -1}, "stream must be an address, not -1"),
        ({"mask": [True]}, "an object with __cuda_array_interface__"),
    ],
)
def test_a_malformed_entry(library, gpus, entries, message):
    with pytest.raises(BufferError, match=message):
        library.take(ArrayProducer(gpus.allocate(0), **entries))


def test_an_interface_that_is_no_dict(library):
    producer = ArrayProducer(0)
    producer.__cuda_array_interface__ = []
    with pytest.raises(BufferError, match="must be a dict"):
        library.take(producer, "array")


def test_an_exception_from_the_property_is_passed_on(library):
    class Refusing:
        @property
        def __cuda_array_interface__(self):
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        library.take(Refusing())


def test_a_mask(library, gpus):
    mask = ArrayProducer(gpus.allocate(1), shape=(3,), typestr="|b1")
    producer = ArrayProducer(gpus.allocate(1), mask=mask)
    with pytest.raises(BufferError, match="has a mask"):
        library.take(producer)
    values, valid = library.take_masked(producer)
    assert (values.dtype, valid.dtype, valid.strides) == ("float32", "bool", (0, 1))

    alive = weakref.ref(mask)
    producer.__cuda_array_interface__.clear()
    del mask, values
    assert alive() is not None
    del valid
    assert alive() is None


def test_a_mask_that_is_its_own(library, gpus):
    producer = ArrayProducer(gpus.allocate(1))
    producer.__cuda_array_interface__["mask"] = producer
    with pytest.raises(BufferError, match="a mask of its own"):
        library.take_masked(producer)


def test_the_stream_is_handed_back_before_the_producer_goes(library, gpus):
    stream, consumer = gpus.new_stream(1), gpus.new_stream(1)
    producer = ArrayProducer(gpus.allocate(1), stream=stream[2])
    produced = gpus.launch(stream)
    freed = []
    weakref.finalize(producer, lambda: freed.append(gpus.launch(stream)))

    view = library.take(producer, stream=consumer)
    del producer
    consumed = gpus.launch(consumer)
    del view
    assert gpus.precedes(produced, consumed)
    assert gpus.precedes(consumed, freed[0])
