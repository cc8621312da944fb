"""Each CUDA kernel rejects tensors on the wrong device. It does so before it needs a GPU."""

import re

import pytest
import torch

# Each op's tensor arguments in order, then its other required arguments.
OPS = {
    "gather": (["self", "index"], {"dim": 0}),
    "scatter_": (["self", "index", "src"], {"dim": 0, "reduce": "add"}),
    "masked_logaddexp": (["self", "other", "self_mask", "other_mask"], {}),
    "foreach_add": (["self[1]", "other[1]"], {}),
    "foreach_add_tensor": (["self[1]", "other"], {}),
    "foreach_addcmul": (["self[1]", "tensor1[1]", "tensor2[1]"], {}),
    "solve_triangular": (["a", "b"], {"upper": True}),
    "solve_triangular.out": (["a", "b", "out"], {"upper": True}),
    "csr_addmm": (["self", "mat1", "mat2"], {}),
    "trace": (["self"], {}),
    "msort": (["self"], {}),
    "i0": (["self"], {}),
    "i1": (["self"], {}),
    "entr": (["self"], {}),
}
# No sparse tensor can name a GPU that does not exist, so csr_addmm has a test of its own.
DENSE_ARGUMENTS = [
    (name, argument)
    for name, (tensors, _) in OPS.items()
    for argument in tensors
    if len(tensors) > 1 and name != "csr_addmm"
]


@pytest.fixture
def ops(samples):
    if not samples.has_cuda:
        pytest.skip("the samples were built without nvcc")
    return samples.ops


def tensor_on(name, shape=(2,)):
    """A real tensor, whose storage names a device that need not exist and is never read."""
    device = torch.device(name)
    if device.type == "cpu":
        return torch.zeros(shape)
    storage = torch._C._construct_storage_from_data_pointer(0, device, 4)
    layout = {"size": shape, "stride": (0,) * len(shape), "storage_offset": 0}
    return torch._C._construct_CUDA_Tensor_From_Storage_And_Metadata(
        {"dtype": torch.float32, **layout}, storage
    )


def overload(ops, name):
    packet, _, suffix = name.partition(".")
    return getattr(getattr(ops, packet), suffix or "default")


def arguments(name, usual, stray=None, stray_on=None):
    tensors, others = OPS[name]
    result = dict(others)
    for each in tensors:
        tensor = tensor_on(stray_on if each == stray else usual)
        key = each.removesuffix("[1]")
        result[key] = tensor if key == each else [tensor_on(usual), tensor]
    return result


def blames(argument, device):
    """The message goes on to list every argument, so only its first line counts."""
    return rf"^\w+_cuda: .*\b{re.escape(argument)} is on {device}"


def test_the_table_has_every_op(ops):
    prefix = "samedev_samples::"
    registered = [name for name in torch._C._dispatch_get_all_op_names() if name.startswith(prefix)]
    assert sorted(registered) == sorted(prefix + name for name in OPS)


@pytest.mark.parametrize("name", OPS)
def test_a_cuda_kernel_is_registered_and_requires_a_gpu(ops, name):
    key = torch.DispatchKey.SparseCsrCUDA if name == "csr_addmm" else torch.DispatchKey.CUDA
    with pytest.raises(RuntimeError, match=blames(OPS[name][0][0].replace("[1]", "[0]"), "cpu")):
        overload(ops, name).redispatch(torch.DispatchKeySet(key), **arguments(name, "cpu"))


@pytest.mark.parametrize("stray_on", ["cuda:1", "cpu"])
@pytest.mark.parametrize(("name", "argument"), DENSE_ARGUMENTS)
def test_a_stray_argument_is_named(ops, name, argument, stray_on):
    with pytest.raises(RuntimeError, match=blames(argument, stray_on)):
        overload(ops, name)(**arguments(name, "cuda:0", argument, stray_on))


@pytest.mark.parametrize(
    ("self_on", "mat2_on", "blamed"),
    [
        ("cuda:1", "cpu", ("self", "cuda:1")),
        ("cuda:1", "cuda:1", ("mat1", "cpu")),
        ("cpu", "cuda:1", ("mat2", "cuda:1")),
    ],
)
def test_a_stray_argument_of_csr_addmm_is_named(ops, self_on, mat2_on, blamed):
    with pytest.raises(RuntimeError, match=blames(*blamed)):
        ops.csr_addmm(tensor_on(self_on), torch.eye(2).to_sparse_csr(), tensor_on(mat2_on))


def test_a_scalar_may_be_on_the_cpu_but_on_no_other_gpu(ops):
    absent = f"cuda:{torch.cuda.device_count()}"
    # Having passed the check, the guard fails to switch to a GPU that does not exist.
    with pytest.raises(RuntimeError, match=r"CUDA|NVIDIA") as failure:
        ops.foreach_add_tensor([tensor_on(absent)], tensor_on("cpu", ()))
    assert "foreach_add_tensor_cuda:" not in str(failure.value)
    with pytest.raises(RuntimeError, match=blames("other", "cuda:1")):
        ops.foreach_add_tensor([tensor_on("cuda:0")], tensor_on("cuda:1", ()))
