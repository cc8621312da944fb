"""masked_logaddexp against PyTorch's."""

import itertools

import pytest
import torch
from dtypes import FLOATING, HALVES, dtypes
from torch.testing import assert_close

# The shapes of self, other and their masks.
CASES = [
    ((20, 30), (20, 30), (20, 30), (20, 30)),
    ((4, 1, 3), (5, 3), (3,), (5, 1)),
    ((), (6,), (), ()),
    ((), (), (), ()),
    ((0, 3), (3,), (1, 3), (3,)),
]


@dtypes(HALVES + FLOATING)
def test_with_each_mask_present_or_absent(ops, make, noncontiguous):
    for shape, other_shape, *mask_shapes in CASES:
        x, y = make(shape), make(other_shape)
        choices = [(None, make(each, dtype=torch.bool)) for each in mask_shapes]
        for x_mask, y_mask in itertools.product(*choices):
            expected = torch.masked.logaddexp(x, y, input_mask=x_mask, other_mask=y_mask)
            assert_close(ops.masked_logaddexp(x, y, x_mask, y_mask), expected)


@dtypes(HALVES + FLOATING)
def test_extremes(ops, make, extremes):
    x, y = torch.cartesian_prod(extremes, extremes).T
    assert_close(ops.masked_logaddexp(x, y), torch.logaddexp(x, y), equal_nan=True)
    mask = make(x.shape, dtype=torch.bool)
    expected = torch.masked.logaddexp(x, y, other_mask=mask)
    assert_close(ops.masked_logaddexp(x, y, other_mask=mask), expected, equal_nan=True)


def test_rejects(ops, make):
    x = make((2, 3))
    with pytest.raises(TypeError, match="other to have dtype Float"):
        ops.masked_logaddexp(x, x.double())
    with pytest.raises(TypeError, match="self_mask to have dtype Bool"):
        ops.masked_logaddexp(x, x, x)
    with pytest.raises(RuntimeError, match=r"other_mask of shape \[2, 3\] does not broadcast"):
        ops.masked_logaddexp(x, x[0], None, x > 0)
    with pytest.raises(RuntimeError, match="must match the size"):
        ops.masked_logaddexp(x, x.T)
    with pytest.raises(NotImplementedError, match="not implemented for 'Long'"):
        ops.masked_logaddexp(x.long(), x.long())
