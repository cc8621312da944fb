"""pytest runs this under the simulator: check_devices on right ops, and on each fault."""

import collections
import dataclasses
import pickle

import pytest
import torch
from launchers import launch, library, pointer, runtime
from samedev.testing import DeviceCheckError, check_devices, is_simulated

READS_OTHER = "kernel 'add_kernel' reads another GPU's memory"
UNORDERED = "with a side stream current on cuda:0, {} is not ordered against that stream"


@pytest.fixture
def x():
    return torch.arange(4.0).cuda(0)


def failures(op, *args, **kwargs):
    with pytest.raises(DeviceCheckError) as caught:
        check_devices(op, *args, **kwargs)
    assert torch.cuda.current_device() == 0
    assert torch.cuda.current_stream() == torch.cuda.default_stream()
    assert str(pickle.loads(pickle.dumps(caught.value))) == "\n".join(caught.value.failures)
    return list(caught.value.failures)


def guarded(body):
    def op(input, bias):
        assert input.is_cuda and input.device == bias.device
        with torch.cuda.device(input.device):
            body(input, bias)

    return op


def test_a_right_op_passes(x):
    assert is_simulated()
    check_devices(guarded(launch), x, bias=x)
    check_devices(guarded(launch), x.cuda(2), x.cuda(2))


def test_an_op_may_move_its_tensors(x):
    check_devices(lambda a, b: guarded(launch)(a, b.to(a.device)), x, x)


@pytest.mark.parametrize("kernel", ["add", "packed"])
def test_a_missing_check(x, kernel):
    def op(input, bias):
        assert input.is_cuda
        with torch.cuda.device(input.device):
            launch(input, bias, function=getattr(library, kernel))

    reads = f"kernel '{kernel}_kernel' reads"
    assert failures(op, x, x) == [
        f"with 'bias' on cuda:0 and 'input' on cuda:1, {reads} another GPU's memory",
        f"with 'input' on cuda:0 and 'bias' on cuda:1, {reads} another GPU's memory",
        f"with 'input' on cuda:0 and 'bias' on the CPU, {reads} host memory",
    ]


def test_a_missing_guard(x):
    def op(input):
        assert input.is_cuda
        launch(input, input)

    assert failures(op, x) == [
        f"with cuda:1 current and 'input' on cuda:0, {READS_OTHER}",
        f"with cuda:1 current but not yet used, and 'input' on cuda:0, {READS_OTHER}",
        f"with cuda:0 current and 'input' on cuda:1, {READS_OTHER}",
    ]


def test_cudas_guard_fails_only_while_the_current_gpu_is_unused(x):
    def op(input):
        assert input.is_cuda
        before = torch.cuda.current_device()
        runtime.cudaSetDevice(input.device.index)
        launch(input, input)
        runtime.cudaSetDevice(before)

    assert failures(op, x) == [
        f"with cuda:1 current but not yet used, and 'input' on cuda:0, {READS_OTHER}"
    ]


def test_a_device_that_is_not_restored(x):
    def op(input):
        torch.cuda.set_device(input.device)
        launch(input, input)

    assert "with cuda:1 current and 'input' on cuda:0, the op leaves cuda:0 current" in failures(
        op, x
    )


def test_a_buffer_that_is_kept(x):
    found = failures(guarded(lambda input, _: launch(input, x)), x, x)
    assert found == [f"with cuda:1 current and every tensor on it, {READS_OTHER}"]


def test_a_fault_counts_though_the_op_then_raises(x):
    def op(input, bias):
        with torch.cuda.device(input.device):
            launch(input, bias)
        assert input.device == bias.device

    assert f"with 'input' on cuda:0 and 'bias' on cuda:1, {READS_OTHER}" in failures(op, x, x)


def test_a_cpu_path_that_reads_a_gpu(x):
    def op(input, bias):
        if input.is_cpu:
            library.first(pointer(bias))
        else:
            guarded(launch)(input, bias)

    assert failures(op, x, x) == [
        "with 'bias' on cuda:0 and 'input' on the CPU, host code reads a GPU's memory"
    ]


def test_the_default_stream(x):
    found = failures(guarded(lambda input, bias: launch(input, bias, stream=0)), x, x)
    assert found == [UNORDERED.format("kernel 'add_kernel'")]


def test_a_blocking_copy(x):
    def body(input, bias):
        library.blocking_copy(pointer(input), pointer(bias))
        launch(input, bias)

    assert failures(guarded(body), x, x) == [UNORDERED.format("'cudaMemcpy'")]


ORDERINGS = {
    "event": lambda later, earlier: later.wait_stream(earlier),
    "stream": lambda later, earlier: earlier.synchronize(),
    "device": lambda later, earlier: torch.cuda.synchronize(),
    "reversed": lambda later, earlier: earlier.wait_stream(later),
}


@pytest.mark.parametrize("join", ORDERINGS)
@pytest.mark.parametrize("fork", ORDERINGS)
def test_a_stream_of_the_ops_own(x, fork, join):
    def body(input, bias):
        own, current = torch.cuda.Stream(), torch.cuda.current_stream()
        ORDERINGS[fork](own, current)
        launch(input, bias, own.cuda_stream)
        ORDERINGS[join](current, own)

    if "reversed" in (fork, join):
        assert failures(guarded(body), x, x) == [UNORDERED.format("kernel 'add_kernel'")]
    else:
        check_devices(guarded(body), x, x)


def test_tensors_are_found_in_containers(x):
    def op(first, *rest, named):
        assert first.device == rest[0][0].device
        with torch.cuda.device(first.device):
            launch(rest[0][1], named["pair"].left)

    pair = collections.namedtuple("Pair", "left right")(x, 2)
    text = "\n".join(failures(op, x, [x, x], named={"pair": pair}))
    assert "and 'args[1][1]' on cuda:1" in text
    assert "and 'named['pair'][0]' on the CPU" in text
    assert "'args[1][0]' on cuda:1" not in text


def test_tensors_are_found_in_any_dict_and_in_a_dataclass(x):
    @dataclasses.dataclass(frozen=True)
    class State:
        scale: torch.Tensor

    def op(table, state):
        with torch.cuda.device(table["x"].device):
            launch(table["x"], state.scale)

    text = "\n".join(failures(op, collections.OrderedDict(x=x), State(x)))
    assert "'table['x']' on cuda:0 and 'state.scale' on cuda:1" in text


def test_an_operator_has_the_names_of_its_schema(x):
    @torch.library.custom_op("checked::add", mutates_args=())
    def add(input: torch.Tensor, bias: torch.Tensor) -> None:
        launch(input, bias)

    for op in (add, torch.ops.checked.add, torch.ops.checked.add.default):
        assert f"with 'input' on cuda:0 and 'bias' on cuda:1, {READS_OTHER}" in failures(op, x, x)


def test_the_op_gets_faithful_copies(x):
    view, sizes, seen = x[1::2].requires_grad_(), torch.tensor([2]), []

    def op(input, sizes):
        seen.append((input.stride(), input.storage_offset(), input.requires_grad, sizes.is_cpu))
        assert input.data_ptr() != view.data_ptr()
        seen.append(input[1].item())
        guarded(launch)(input, input)

    check_devices(op, view, sizes)
    assert set(seen) == {((2,), 1, True, True), 3.0}


def test_a_sample_that_proves_nothing_is_refused(x):
    with pytest.raises(ValueError, match="no launch but PyTorch's own"):
        check_devices(torch.add, x, x)
    with pytest.raises(ValueError, match="on one GPU, but none is"):
        check_devices(launch, x.cpu(), x.cpu())
    with pytest.raises(ValueError, match="'input' is on cuda:0, 'bias' is on cuda:1"):
        check_devices(launch, x, x.cuda(1))
    with pytest.raises(TypeError, match="not Tensor"):
        check_devices(x, x)
    with pytest.raises(ZeroDivisionError):
        check_devices(lambda input: 1 / 0, x)


def test_an_unsimulated_call_is_not_taken_for_a_check(x):
    def op(input, bias):
        if input.device != bias.device and runtime.cudaDeviceEnablePeerAccess(1, 0) != 0:
            runtime.cudaGetLastError()
            raise RuntimeError("no peer access")
        guarded(launch)(input, bias)

    with pytest.raises(RuntimeError, match="'cudaDeviceEnablePeerAccess' is not simulated"):
        check_devices(op, x, x)
