"""test_simulated.py runs this on simulated GPUs: each CUDA op, up to its launches."""

import pytest
import torch
from samedev.testing import check_devices
from samedev_samples import ops
from test_mismatch import OPS, overload

x = torch.ones(2, 2).cuda()
index = torch.zeros(2, 2, dtype=torch.int64).cuda()
mask = torch.ones(2, 2, dtype=torch.bool).cuda()

CALLS = {
    "gather": [x, 0, index],
    "scatter_": [x.clone(), 0, index, x],
    "masked_logaddexp": [x, x, mask, mask],
    "foreach_add": [[x, x], [x, x]],
    "foreach_add_tensor": [[x, x], x[0, 0]],
    "foreach_addcmul": [[x, x], [x, x], [x, x]],
    "solve_triangular": [x, x],
    "solve_triangular.out": [x, x],
    "csr_addmm": [x, torch.eye(2).to_sparse_csr().cuda(), x],
    **{name: [x] for name in ("trace", "msort", "i0", "i1", "entr")},
}


@pytest.fixture
def sorted_rows():
    """csr_addmm asks a kernel whether its rows are in order, and a simulated one says no."""
    with torch.library._scoped_library("aten", "IMPL") as aten:
        aten.impl("all", lambda _: torch.tensor(True), "CUDA")
        yield


@pytest.mark.filterwarnings("ignore:.*[Oo]verrid")
@pytest.mark.parametrize("name", OPS)
def test_op(name, sorted_rows):
    tensors, others = OPS[name]
    options = {key: value for key, value in others.items() if key != "dim"}
    if "out" in tensors:
        options["out"] = x.clone()
    check_devices(overload(ops, name), *CALLS[name], **options)
    # An op that raised here would pass the check, and never get past its guard.
    with torch.cuda.device(1):
        overload(ops, name)(*CALLS[name], **options)
        assert torch.cuda.current_device() == 1
