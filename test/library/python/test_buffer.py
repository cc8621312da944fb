"""The buffer protocol."""

import array
import ctypes

import numpy as np
import pytest
import torch


@pytest.mark.parametrize("letter", "?bBhHiIlLqQefdFD")
def test_the_formats_of_numpy(library, letter):
    source = np.zeros((4, 3), letter).T[::-1, ::2]
    view = library.take(source, "buffer")
    assert (view.dtype, view.address) == (source.dtype.name, source.ctypes.data)
    assert (view.device, view.sizes, view.strides) == ("cpu", (3, 2), (-1, 6))


@pytest.mark.parametrize(
    ("source", "dtype", "sizes", "read_only"),
    [
        (b"abc", "uint8", (3,), True),
        (bytearray(), "uint8", (0,), False),
        (array.array("d", [1, 2]), "float64", (2,), False),
        ((ctypes.c_int16 * 3 * 2)(), "int16", (2, 3), False),
        (ctypes.c_float(), "float32", (), False),
    ],
)
def test_the_buffers_of_python(library, source, dtype, sizes, read_only):
    view = library.take(source)
    assert (view.dtype, view.sizes, view.read_only) == (dtype, sizes, read_only)
    assert view.contiguous


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (np.zeros(2, ">f4"), "format '>f' is not in this machine's byte order"),
        (np.zeros(2, "O"), "format 'O' is not a supported"),
        (np.zeros(2, "g"), "format 'g' is not a supported"),
        (np.zeros(2, "f4,u1"), "is not a supported"),
        (np.zeros(2, "f4,u1")["f0"], r"strides \[5\] are not multiples"),
        (np.zeros(9, "u1")[1:].view("f4"), "misaligned"),
    ],
)
def test_a_buffer_that_no_view_describes(library, source, message):
    with pytest.raises(BufferError, match=message):
        library.take(source, "buffer")


@pytest.mark.parametrize(("count", "offset"), [(-1, 0), (-1, 8), (2, 0), (3, 20)])
def test_count_and_offset_are_those_of_pytorch(library, count, offset):
    source = bytearray(32)
    expected = torch.frombuffer(source, dtype=torch.float32, count=count, offset=offset)
    view = library.take_floats(source, count, offset)
    assert (view.address, view.sizes) == (expected.data_ptr(), expected.shape)


def test_bytes_are_read_only_and_must_be_contiguous(library):
    assert library.take_floats(bytes(8)).read_only
    with pytest.raises(ValueError, match="contiguous"):
        library.take_floats(np.zeros(8, "f4")[::2])


def test_the_buffer_is_held_for_as_long_as_the_import(library):
    source = bytearray(8)
    view = library.take_floats(source)
    with pytest.raises(BufferError):
        source.append(0)
    del view
    with pytest.raises(BufferError, match="do not hold 3 elements"):
        library.take_floats(source, 3)
    source.append(0)


def test_an_object_with_no_protocol(library):
    with pytest.raises(BufferError, match=r"or a buffer, .* not \[1\]"):
        library.take([1])
