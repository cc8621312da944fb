"""The ops have no derivatives, and never let autograd compute a wrong one."""

import pytest
import torch


def test_backward_is_an_error(ops, make):
    result = ops.trace(make((2, 2), requires_grad=True))
    with pytest.raises(RuntimeError, match="derivative for samedev_samples::trace"):
        result.backward()


@pytest.mark.parametrize("name", ["scatter_", "solve_triangular"])
def test_overwriting_a_saved_tensor_is_noticed(ops, make, name):
    saved, other = make((2, 2)), make((2, 2))
    loss = (make((2, 2), requires_grad=True) * saved).sum()
    if name == "scatter_":
        ops.scatter_(saved, 0, torch.zeros_like(saved, dtype=torch.int64), other, reduce="add")
    else:
        ops.solve_triangular(other, saved, upper=True, out=saved)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()
