"""The foreach ops against PyTorch's, on the fused path and on the fallback."""

import pytest
import torch
from dtypes import FLOATING, NUMBERS, dtypes
from torch.testing import assert_close

SHAPES = [(0,), (3, 4), (), (2, 0), (0,), (700,), (1, 5, 2), (0, 3)]


def factor(dtype):
    return 2 - 1j if dtype.is_complex else -0.5 if dtype.is_floating_point else 3


def check_both(ops, xs, ys, zs, scale):
    expected = torch._foreach_add(xs, ys, alpha=scale)
    assert_close(ops.foreach_add(xs, ys, alpha=scale), expected, equal_nan=True)
    expected = torch._foreach_addcmul(xs, ys, zs, value=scale)
    assert_close(ops.foreach_addcmul(xs, ys, zs, value=scale), expected, equal_nan=True)


@dtypes(NUMBERS)
def test_equal_shapes(ops, make, dtype, noncontiguous):
    xs, ys, zs = ([make(shape, low=-2, high=2) for shape in SHAPES] for _ in range(3))
    check_both(ops, xs, ys, zs, factor(dtype))


@pytest.mark.parametrize("count", [1, 63, 64, 65, 200])
def test_lists_around_the_capacity_of_a_launch(ops, make, count):
    xs, ys, zs = ([make(((n + 1) % 5,)) for n in range(count)] for _ in range(3))
    check_both(ops, xs, ys, zs, 2)


@dtypes(NUMBERS)
def test_broadcasting_and_zero_strides(ops, make, dtype):
    def small(*shape):
        return make(shape, low=-2, high=2)

    xs = [small(3, 1), small(), small(4).expand(2, 4), small(1), small(3, 2).T]
    ys = [small(1, 4), small(5), small(2, 1).expand(2, 4), small(0), small(2, 3)]
    zs = [small(2, 1, 1), small(), small().expand(2, 4), small(1), small(3)]
    check_both(ops, xs, ys, zs, factor(dtype))


def test_a_dtype_for_each_position(ops, make):
    xs, ys, zs = ([make((5,), dtype=each) for each in [torch.int32, *FLOATING]] for _ in range(3))
    check_both(ops, xs, ys, zs, 2)


@dtypes(FLOATING)
def test_extremes(ops, extremes):
    x, y, z = torch.cartesian_prod(extremes, extremes, extremes[2:6]).T.contiguous()
    check_both(ops, [x], [y], [z], 1)


@dtypes(NUMBERS)
def test_a_scalar_tensor_on_the_device_or_on_the_cpu(ops, make, device, dtype, noncontiguous):
    xs, alpha = [make(shape, low=-2, high=2) for shape in SHAPES], factor(dtype)
    for place in (device, "cpu"):
        other = make((), device=place, low=1, high=3)
        expected = [torch.add(x, other.to(device), alpha=alpha) for x in xs]
        assert_close(ops.foreach_add_tensor(xs, other, alpha=alpha), expected)


def test_only_tensors_that_are_laid_out_alike_are_fused(ops, make):
    def falls_back(xs, ys):
        # Only the fallback broadcasts.
        with torch.autograd.profiler.profile() as profile:
            ops.foreach_add(xs, ys)
        return any(event.name == "aten::expand" for event in profile.function_events)

    x, y = make((3, 3)), make((5,))
    assert not falls_back([x, y], [x, y])
    assert falls_back([x, y], [x.T, y])
    assert falls_back([x, y], [x, y[:1]])
    assert falls_back([x, y.double()], [x, y.double()])


def test_rejects(ops, make):
    x = make((3,))
    with pytest.raises(ValueError, match="at least one tensor"):
        ops.foreach_add([], [x])
    with pytest.raises(ValueError, match="lists of one length, but got 2 and 1"):
        ops.foreach_addcmul([x, x], [x, x], [x])
    with pytest.raises(TypeError, match="to have dtype Float, but got Double"):
        ops.foreach_add([x, x], [x, x.double()])
    with pytest.raises(RuntimeError, match="must match the size"):
        ops.foreach_add([x], [x[:2]])
    with pytest.raises(TypeError, match="cannot be cast from Double to Long"):
        ops.foreach_add([x.long()], [x.long()], alpha=0.5)
    with pytest.raises(TypeError, match=r"cannot be cast from \w+ to Long"):
        ops.foreach_add_tensor([x.long()], x[0])
    with pytest.raises(RuntimeError, match="other to have no dimensions"):
        ops.foreach_add_tensor([x], x)
