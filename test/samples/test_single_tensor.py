"""trace, msort, i0, i1 and entr against PyTorch's."""

import pytest
import torch
from dtypes import COMPLEX, FLOATING, HALVES, INTEGRAL, NUMBERS, REAL, dtypes
from torch.testing import assert_close

SHAPES = [(), (0,), (0, 3), (3, 0), (1,), (1, 4), (600,), (9, 1), (7, 3, 5)]
special = pytest.mark.parametrize("name", ["i0", "i1", "entr"])


@dtypes(NUMBERS)
def test_trace(ops, make, noncontiguous):
    for shape in [(0, 0), (3, 0), (1, 1), (4, 7), (7, 4), (256, 256), (300, 300)]:
        x = make(shape, low=0, high=4)
        assert_close(ops.trace(x), torch.trace(x))


@dtypes(INTEGRAL[:-1])
def test_trace_widens_integers(ops, make, dtype):
    x = make((600, 600)).fill_(torch.iinfo(dtype).max)
    assert_close(ops.trace(x), torch.trace(x))


def test_trace_extremes(ops, extremes):
    for pair in torch.cartesian_prod(extremes, extremes):
        assert_close(ops.trace(pair.diag()), pair.sum(), equal_nan=True)


@dtypes([*REAL, torch.bool])
def test_msort(ops, make, dtype, noncontiguous):
    limits = torch.iinfo(dtype) if dtype in INTEGRAL else None
    for shape in SHAPES:
        x = make(shape, low=limits.min, high=limits.max) if limits else make(shape)
        before = x.clone()
        assert_close(ops.msort(x), torch.msort(x), rtol=0, atol=0)
        assert_close(x, before, rtol=0, atol=0)


@dtypes(HALVES + FLOATING)
def test_msort_puts_nan_of_either_sign_last(ops, make, extremes):
    x = extremes[make((50, 3), dtype=torch.int64, low=0, high=len(extremes))]
    assert_close(ops.msort(x).cpu(), torch.msort(x.cpu()), rtol=0, atol=0, equal_nan=True)


@special
@dtypes([*REAL, torch.bool])
def test_special(ops, make, noncontiguous, name):
    for shape in SHAPES:
        x = make(shape)
        assert_close(getattr(ops, name)(x), getattr(torch.special, name)(x))


@special
@dtypes(FLOATING)
def test_special_from_tiny_to_near_overflow(ops, make, dtype, name):
    high, rtol = (88, 1e-5) if dtype == torch.float32 else (709, 1e-12)
    x = torch.cat([make((300,), low=-high, high=high), make((300,), low=-60, high=0).exp()])
    assert_close(getattr(ops, name)(x), getattr(torch.special, name)(x), rtol=rtol, atol=0)


@special
@dtypes(HALVES + FLOATING)
def test_special_extremes(ops, extremes, name):
    expected = getattr(torch.special, name)(extremes)
    assert_close(getattr(ops, name)(extremes), expected, equal_nan=True)


def test_dimensions_are_limited_only_where_they_cannot_be_merged(ops, make):
    def reverse(x):
        return x.permute(*reversed(range(x.dim())))

    x = make((2,) * 17)
    for fits in (x, reverse(x[0])):
        assert_close(ops.entr(fits), torch.special.entr(fits))
    with pytest.raises(RuntimeError, match="more than 16 dimensions"):
        ops.entr(reverse(x))


def test_trace_rejects_what_is_no_matrix(ops, make):
    with pytest.raises(RuntimeError, match=r"a matrix, but got shape \[3\]"):
        ops.trace(make((3,)))


@dtypes(COMPLEX[:1])
@pytest.mark.parametrize("name", ["msort", "i0", "i1", "entr"])
def test_an_unsupported_dtype_is_named(ops, make, name):
    with pytest.raises(NotImplementedError, match=f"\"{name}\" not implemented for 'ComplexFloat'"):
        getattr(ops, name)(make((3,)))
