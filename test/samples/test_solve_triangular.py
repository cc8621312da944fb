"""solve_triangular against PyTorch's, for every layout of its matrices and of `out`."""

import itertools
import math

import pytest
import torch
from dtypes import COMPLEX, FLOATING, dtypes
from torch.testing import assert_close

SYSTEMS = [
    dict(zip(("upper", "left", "unitriangular"), flags, strict=True))
    for flags in itertools.product([False, True], repeat=3)
]


def padded(x):
    return x.new_full((*x.shape[:-1], x.shape[-1] + 3), math.nan)[..., 1:-2].copy_(x)


# Each returns a copy. BLAS can use all but the last as they are.
LAYOUTS = {
    "c": lambda x: x.clone(memory_format=torch.contiguous_format),
    "fortran": lambda x: x.mT.clone(memory_format=torch.contiguous_format).mT,
    "padded_c": padded,
    "padded_fortran": lambda x: padded(x.mT).mT,
    "noncontiguous": lambda x: x.new_full((*x.shape, 2), math.nan)[..., 0].copy_(x),
}


def make_system(make, system, size=4, vectors=3, a_batch=(), b_batch=()):
    """`a` is well conditioned, and has NaN wherever it must not be read."""
    a = make((*a_batch, size, size), low=-0.5, high=0.5)
    a.diagonal(dim1=-2, dim2=-1).add_(math.nan if system["unitriangular"] else 2)
    everywhere = torch.ones_like(a, dtype=torch.bool)
    a.masked_fill_(everywhere.tril(-1) if system["upper"] else everywhere.triu(1), math.nan)
    shape = (size, vectors) if system["left"] else (vectors, size)
    return a, make((*b_batch, *shape), low=-1, high=1)


def reference(a, b, **system):
    return torch.linalg.solve_triangular(a.nan_to_num(0), b, **system)


@dtypes(FLOATING + COMPLEX)
@pytest.mark.parametrize("out_layout", LAYOUTS)
def test_every_layout(ops, make, out_layout):
    sizes = [(4, 3), (4, 1), (1, 3)]
    for system, layout, size in itertools.product(SYSTEMS, LAYOUTS.values(), sizes):
        a, b = make_system(make, system, *size, a_batch=(2,), b_batch=(2,))
        out = LAYOUTS[out_layout](torch.zeros_like(b))
        before = out.data_ptr(), out.stride()
        assert ops.solve_triangular(layout(a), layout(b), **system, out=out) is out
        assert_close(out, reference(a, b, **system))
        assert (out.data_ptr(), out.stride()) == before


@dtypes(FLOATING + COMPLEX)
def test_batches_broadcast_and_may_be_empty(ops, make, noncontiguous):
    cases = [
        (4, 3, (), ()),
        (4, 3, (2, 1), (3,)),
        (4, 3, (), (2, 3)),
        (4, 3, (0,), (1,)),
        (0, 3, (), ()),
        (4, 0, (2,), ()),
    ]
    for system, case in itertools.product(SYSTEMS, cases):
        a, b = make_system(make, system, *case)
        assert_close(ops.solve_triangular(a, b, **system), reference(a, b, **system))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_out_may_be_b(ops, make, layout):
    a, b = make_system(make, SYSTEMS[0])
    x = LAYOUTS[layout](b)
    ops.solve_triangular(a, x, **SYSTEMS[0], out=x)
    assert_close(x, reference(a, b, **SYSTEMS[0]))


def test_an_empty_out_is_resized(ops, make):
    (a, b), out = make_system(make, SYSTEMS[0]), make((0,))
    ops.solve_triangular(a, b, **SYSTEMS[0], out=out)
    assert_close(out, reference(a, b, **SYSTEMS[0]))


def test_an_overlap_that_pytorch_cannot_see_does_no_harm(ops, make):
    system = {"upper": True, "left": True, "unitriangular": False}
    a, b = make_system(make, system)
    shared = torch.cat([a, b], dim=1)
    ops.solve_triangular(shared[:, :4], shared[:, 4:], **system, out=shared[:, 2:5])
    assert_close(shared[:, 2:5], reference(a, b, **system))


@dtypes(COMPLEX)
def test_conjugate_views_and_zero_strides(ops, make):
    a = make((4, 1), low=1, high=1.5).expand(4, 4).conj()
    b, out = make((3,), low=-1, high=1).expand(4, 3), make((4, 3)).conj()
    ops.solve_triangular(a, b, upper=True, out=out)
    assert_close(out, torch.linalg.solve_triangular(a.resolve_conj(), b, upper=True))


def test_a_singular_matrix_is_no_error(ops, make, device):
    a, b = torch.tensor([[1.0, 0], [1, 0]], device=device), make((2, 3))
    solution = ops.solve_triangular(a, b, upper=False)
    assert solution[1].isinf().all()
    assert_close(solution, torch.linalg.solve_triangular(a, b, upper=False))


def test_rejects(ops, make):
    a, b = make((3, 3)), make((3, 2))
    for wrong in [(b, b), (a, b.T), (a, b[:, 0]), (a[0], b)]:
        with pytest.raises(RuntimeError, match="a to be square and to match the rows of b"):
            ops.solve_triangular(*wrong, upper=True)
    with pytest.raises(RuntimeError, match="match the columns of b"):
        ops.solve_triangular(a, b, upper=True, left=False)
    with pytest.raises(TypeError, match="b to have dtype Float"):
        ops.solve_triangular(a, b.double(), upper=True)
    with pytest.raises(NotImplementedError, match="not implemented for 'Long'"):
        ops.solve_triangular(a.long(), b.long(), upper=True)
    with pytest.raises(TypeError, match="out to have dtype Float"):
        ops.solve_triangular(a, b, upper=True, out=b.double())
    with pytest.raises(RuntimeError, match=r"out to be empty or of shape \[3, 2\]"):
        ops.solve_triangular(a, b, upper=True, out=make((2, 3)))
    with pytest.raises(RuntimeError, match="a overlaps"):
        ops.solve_triangular(a, make((3, 3)), upper=True, out=a)
    with pytest.raises(RuntimeError, match="b overlaps"):
        ops.solve_triangular(a, b, upper=True, out=b.view(2, 3).T)
    with pytest.raises(RuntimeError, match="single memory location"):
        ops.solve_triangular(a, b, upper=True, out=make((2,)).expand(3, 2))
