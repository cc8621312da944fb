"""gather and scatter_ against PyTorch's."""

import pytest
import torch
from dtypes import NUMBERS, REAL, dtypes
from torch.testing import assert_close

# The shape of self, the dimension, and the shape of index.
CASES = [
    ((7,), 0, (12,)),
    ((4, 5, 6), 0, (9, 5, 6)),
    ((4, 5, 6), 1, (3, 8, 2)),
    ((4, 5, 6), -1, (4, 1, 7)),
    ((40, 30), -2, (50, 30)),
    ((), 0, ()),
    ((), -1, (3,)),
    ((3,), 0, ()),
    ((3, 4), 1, (3, 0)),
    ((0, 4), 1, (0, 2)),
]
REDUCTIONS = {"add": "sum", "multiply": "prod"}


def make_index(make, shape, dim, index_shape, dtype=torch.int64):
    return make(index_shape, dtype=dtype, low=0, high=shape[dim] if shape else 1)


@dtypes([*NUMBERS, torch.bool])
def test_gather(ops, make, noncontiguous):
    for shape, dim, index_shape in CASES:
        x, index = make(shape), make_index(make, shape, dim, index_shape)
        assert_close(ops.gather(x, dim, index), torch.gather(x, dim, index), rtol=0, atol=0)


def test_gather_takes_views_and_a_narrow_index(ops, make):
    x = make((3, 1, 5)).expand(3, 4, 5).permute(2, 0, 1)[1:]
    index = make_index(make, x.shape, 1, (1, 6, 4), torch.int32).expand(4, 6, 4)
    assert_close(ops.gather(x, 1, index), torch.gather(x, 1, index.long()))


@dtypes(REAL)
@pytest.mark.parametrize("reduce", REDUCTIONS)
def test_scatter(ops, make, dtype, noncontiguous, reduce):
    for shape, dim, index_shape in CASES:
        x, index = make(shape, low=-2, high=2), make_index(make, shape, dim, index_shape)
        src = make([size + 1 for size in index_shape], low=-2, high=2)
        # With small whole numbers nothing is rounded, so the order of updates does not matter.
        if dtype.is_floating_point:
            x.round_()
            src.round_()
        expected = x.scatter_reduce(dim, index, src, REDUCTIONS[reduce])
        assert ops.scatter_(x, dim, index, src, reduce=reduce) is x
        assert_close(x, expected, rtol=0, atol=0)


@pytest.mark.parametrize("reduce", REDUCTIONS)
def test_scatter_extremes(ops, device, extremes, reduce):
    x, src = torch.cartesian_prod(extremes, extremes).T.contiguous()
    index = torch.arange(len(x), device=device)
    expected = x.scatter_reduce(0, index, src, REDUCTIONS[reduce])
    assert_close(ops.scatter_(x, 0, index, src, reduce=reduce), expected, equal_nan=True)


@dtypes([torch.int64])
def test_scatter_reads_interleaved_arguments_as_they_were(ops, make):
    buffer = make((16,), low=1, high=4)
    x, both = buffer[2::2], buffer[:-2:2]
    expected = x.scatter_add(0, both, both)
    assert_close(ops.scatter_(x, 0, both, both, reduce="add"), expected)


@pytest.mark.parametrize("stray", [-1, 3])
def test_an_index_out_of_bounds_changes_nothing(ops, make, device, stray):
    x, index = make((3,)), torch.tensor([0, stray], device=device)
    before = x.clone()
    message = f"index holds {stray}, which is out of bounds for size 3"
    with pytest.raises(IndexError, match=message):
        ops.gather(x, 0, index)
    with pytest.raises(IndexError, match=message):
        ops.scatter_(x, 0, index, make((2,)), reduce="add")
    assert_close(x, before)


def test_gather_rejects(ops, make):
    x, index = make((3, 4)), make_index(make, (3, 4), 0, (3, 4))
    with pytest.raises(IndexError, match="Dimension out of range"):
        ops.gather(x, 2, index)
    with pytest.raises(TypeError, match="index to have dtype Long or Int"):
        ops.gather(x, 0, x)
    with pytest.raises(RuntimeError, match=r"index of shape \[4\] does not fit self"):
        ops.gather(x, 0, index[0])
    with pytest.raises(RuntimeError, match=r"does not fit self of shape \[3, 2\]"):
        ops.gather(x[:, :2], 0, index)
    with pytest.raises(IndexError, match="out of bounds for size 0"):
        ops.gather(x[:0], 0, index)


def test_scatter_rejects(ops, make):
    x, src, index = make((3, 4)), make((3, 4)), make_index(make, (3, 4), 0, (3, 4))
    with pytest.raises(ValueError, match="'add' or 'multiply', but got 'mean'"):
        ops.scatter_(x, 0, index, src, reduce="mean")
    with pytest.raises(TypeError, match="src to have dtype Float, but got Double"):
        ops.scatter_(x, 0, index, src.double(), reduce="add")
    with pytest.raises(RuntimeError, match=r"does not fit src of shape \[2, 4\]"):
        ops.scatter_(x, 0, index, src[:2], reduce="add")
    with pytest.raises(RuntimeError, match="src overlaps"):
        ops.scatter_(x, 0, index, x, reduce="add")
    with pytest.raises(RuntimeError, match="index overlaps"):
        ops.scatter_(index, 0, index[1:], index.clone(), reduce="add")
    with pytest.raises(RuntimeError, match="single memory location"):
        ops.scatter_(x[0].expand(3, 4), 0, index, src, reduce="add")
