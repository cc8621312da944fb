"""csr_addmm against PyTorch's addmm."""

import math

import pytest
import torch
from dtypes import COMPLEX, FLOATING, INTEGRAL, dtypes
from torch.testing import assert_close

# The shape of self, and the rows, inner size and columns of the product.
CASES = [
    ((5, 4), 5, 6, 4),
    ((4,), 5, 6, 4),
    ((30, 1), 30, 8, 40),
    ((), 1, 3, 1),
    ((0, 4), 0, 6, 4),
    ((5, 4), 5, 0, 4),
    ((5, 0), 5, 6, 0),
]


def csr(starts, columns, values, shape):
    return torch.sparse_csr_tensor(starts, columns, values, shape, check_invariants=False)


@dtypes(FLOATING + COMPLEX, cpu=INTEGRAL + FLOATING + COMPLEX)
@pytest.mark.parametrize("index_dtype", [torch.int32, torch.int64], ids=["int32", "int64"])
def test_matches_dense_addmm(ops, make, dtype, noncontiguous, index_dtype):
    def small(*shape):
        return make(shape, low=-2, high=2)

    def laid_out(part, dtype):
        return make(part.shape, dtype=dtype).copy_(part)

    scaled = {"beta": 0.5j, "alpha": 2 - 1j} if dtype.is_complex else {"beta": 2, "alpha": 3}
    for shape, rows, inner, columns in CASES:
        x, mat2 = small(*shape), small(inner, columns)
        dense = small(rows, inner) * make((rows, inner), dtype=torch.bool)
        parts = dense.to_sparse_csr()
        mat1 = csr(
            laid_out(parts.crow_indices(), index_dtype),
            laid_out(parts.col_indices(), index_dtype),
            laid_out(parts.values(), dtype),
            dense.shape,
        )
        for factors in ({}, scaled):
            expected = torch.addmm(x, dense, mat2, **factors)
            assert_close(ops.csr_addmm(x, mat1, mat2, **factors), expected)


@pytest.mark.parametrize("inner", [1, 2])
def test_more_columns_than_one_grid_of_cusparse_covers(ops, make, inner):
    x, dense = make(()), make((2, inner), low=-1, high=1)
    mat2 = make((2**20 + 1, inner), low=-1, high=1).T
    assert_close(ops.csr_addmm(x, dense.to_sparse_csr(), mat2), torch.addmm(x, dense, mat2))


def test_a_matrix_of_zeros(ops, make):
    x, mat1 = make((3, 2)), make((3, 4)).zero_().to_sparse_csr()
    assert_close(ops.csr_addmm(x, mat1, make((4, 2)), beta=2), 2 * x)


@pytest.mark.parametrize("beta", [0, 1])
def test_extremes(ops, make, device, beta):
    x, mat2 = make((3, 2)), make((2, 3)).T
    x[0, 0], mat2[1, 0], mat2[1, 1] = math.nan, math.inf, math.nan
    mat1 = torch.eye(3, device=device).to_sparse_csr()
    expected = torch.addmm(x, mat1, mat2, beta=beta)
    assert_close(ops.csr_addmm(x, mat1, mat2, beta=beta), expected, equal_nan=True)


@pytest.mark.parametrize(
    ("starts", "columns", "message"),
    [
        ([0, 1, 1, 2], [0, 3], r"col_indices\(\) holds 3"),
        ([0, 1, 1, 2], [-1, 0], r"col_indices\(\) holds -1"),
        ([0, 5, 1, 2], [0, 1], r"crow_indices\(\) holds 5"),
        ([0, 2, 1, 2], [0, 1], "to rise from 0 to 2"),
        ([1, 1, 1, 2], [0, 1], "to rise from 0 to 2"),
        ([0, 1, 1, 1], [0, 1], "to rise from 0 to 2"),
        ([0, 2], [0, 1], "wrong number of indices"),
        ([0, 1, 1, 2], [0], "wrong number of indices"),
    ],
)
def test_rejects_malformed_indices(ops, make, device, starts, columns, message):
    indices = [torch.tensor(each, device=device) for each in (starts, columns)]
    x, mat1 = make((3, 3)), csr(*indices, make((2,)), (3, 3))
    with pytest.raises((RuntimeError, IndexError), match=message):
        ops.csr_addmm(x, mat1, x)


@pytest.mark.parametrize("index_dtype", [torch.int16, torch.float32], ids=["int16", "float32"])
def test_rejects_indices_that_cusparse_would_misread(ops, make, device, index_dtype):
    starts = torch.arange(4, device=device, dtype=index_dtype)
    x, mat1 = make((3, 3)), csr(starts, starts[:3], make((3,)), (3, 3))
    with pytest.raises(TypeError, match=r"crow_indices\(\) to have dtype Long or Int"):
        ops.csr_addmm(x, mat1, x)


def test_rejects(ops, make):
    x = make((3, 3))
    sparse = x.to_sparse_csr()
    for wrong in [(x, x.to_sparse_csc(), x), (x, x, sparse), (sparse, sparse, x)]:
        with pytest.raises(RuntimeError, match="mat1 to be a CSR matrix"):
            ops.csr_addmm(*wrong)
    with pytest.raises(RuntimeError, match=r"cannot multiply mat1 of shape \[3, 3\]"):
        ops.csr_addmm(x, sparse, x[:2])
    with pytest.raises(RuntimeError, match=r"cannot multiply mat1 of shape \[1, 3, 3\]"):
        ops.csr_addmm(x, x[None].to_sparse_csr(), x)
    with pytest.raises(RuntimeError, match=r"self of shape \[2, 3\] does not broadcast"):
        ops.csr_addmm(x[:2], sparse, x, beta=0)
    with pytest.raises(TypeError, match="mat1 to have dtype Float"):
        ops.csr_addmm(x, sparse.double(), x)
    with pytest.raises(TypeError, match="mat2 to have dtype Float"):
        ops.csr_addmm(x, sparse, x.double())
    with pytest.raises(TypeError, match="alpha cannot be cast"):
        ops.csr_addmm(x, sparse, x, alpha=1j)
