"""Tries one call of an op in each way that its devices could go wrong."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import torch

from samedev.testing._order import unordered_work
from samedev.testing._sample import Sample
from samedev.testing._simulator import is_simulated, recording, stream_key, without_context


class DeviceCheckError(AssertionError):
    """The op went wrong. `failures` has a sentence for each way, and so has the message."""

    def __init__(self, *failures: str) -> None:
        super().__init__(*failures)
        self.failures: Sequence[str] = failures

    def __str__(self) -> str:
        return "\n".join(self.failures)


@dataclass(frozen=True)
class _Try:
    # It follows "with".
    description: str
    current: torch.device
    moved: Mapping[str, torch.device] = field(default_factory=dict)
    on_side_stream: bool = False
    # The GPU that CUDA stays on, while PyTorch puts off its switch to an unused `current`.
    stays_on: torch.device | None = None


def _tries(names: list[str], home: torch.device) -> Iterator[_Try]:
    first = names[0]
    other = torch.device("cuda", (home.index + 1) % torch.cuda.device_count())
    yield _Try(f"{home} current and '{first}' on {home}", home)
    yield _Try(f"{other} current and '{first}' on {home}", other)
    yield _Try(f"{other} current but not yet used, and '{first}' on {home}", other, stays_on=home)
    yield _Try(f"a side stream current on {home}", home, on_side_stream=True)
    yield _Try(f"{other} current and every tensor on it", other, dict.fromkeys(names, other))
    for name in names:
        peer = next((f"'{each}' on {home}" for each in names if each != name), f"{home} current")
        for device in (other, torch.device("cpu")):
            where = device if device.type == "cuda" else "the CPU"
            yield _Try(f"{peer} and '{name}' on {where}", home, {name: device})


@contextlib.contextmanager
def _entered(attempt: _Try) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        stack.callback(torch.cuda.set_device, torch.cuda.current_device())
        torch.cuda.set_device(attempt.current)
        if attempt.stays_on is not None:
            torch.cuda.set_device(attempt.stays_on)
            stack.enter_context(without_context(attempt.current.index))
            torch.cuda._maybe_exchange_device(attempt.current.index)
        if attempt.on_side_stream:
            stack.enter_context(torch.cuda.stream(torch.cuda.Stream()))
        yield


def _faults(sample: Sample, attempt: _Try, *, must_work: bool) -> list[str]:
    call = sample.placed(attempt.moved)
    error = None
    with _entered(attempt):
        with recording(call.host_memory()) as records:
            try:
                call.call()
            except Exception as raised:
                error = raised
        faults = [record[1] for record in records if record[0] == "fault"]
        if attempt.on_side_stream and error is None:
            key = stream_key(attempt.current.index, torch.cuda.current_stream().cuda_stream)
            unordered = unordered_work(records, key)
            faults += [f"{name} is not ordered against that stream" for name in unordered]
        if (left := torch.cuda.current_device()) != attempt.current.index:
            faults.append(f"the op leaves cuda:{left} current")

    # An error that the simulator caused is not the op's own check.
    if doubts := [record[1] for record in records if record[0] == "doubt"]:
        raise RuntimeError(
            f"cannot judge the op with {attempt.description}: {doubts[0]}"
        ) from error
    if must_work and not faults:
        if error is not None:
            raise error
        if not any(record[0] == "launch" for record in records):
            raise ValueError(
                "the sample call makes no launch but PyTorch's own, so it tests nothing"
            )
    return [f"with {attempt.description}, {fault}" for fault in dict.fromkeys(faults)]


def check_devices(op: Callable[..., object], /, *args: object, **kwargs: object) -> None:
    """Checks that `op` keeps to one device, given one call of it that works.

    The call is tried with another GPU current, on a side stream, and with each tensor in turn on
    another GPU and on the CPU. Each try must raise, or launch on one GPU with that GPU's memory.
    The op gets copies of the tensors. Those that the sample has on the CPU stay there.

    Raises:
        DeviceCheckError: A try went wrong.
        ValueError: The sample's tensors are not on one GPU, or it launches nothing.
        RuntimeError: The GPUs are not two or more simulated ones, or a call is not simulated.
    """
    __tracebackhide__ = True
    if not is_simulated() or torch.cuda.device_count() < 2:
        raise RuntimeError(
            "check_devices needs PyTorch with CUDA, and two simulated GPUs: "
            "run it as in 'samedev simulate -- pytest'"
        )
    if not callable(op):
        raise TypeError(f"check_devices takes an op and its arguments, not {type(op).__name__}")
    sample = Sample(op, args, kwargs)
    on_gpus = {name: tensor.device for name, tensor in sample.tensors().items() if tensor.is_cuda}
    homes = set(on_gpus.values())
    if len(homes) != 1:
        found = ", ".join(f"'{name}' is on {device}" for name, device in on_gpus.items())
        raise ValueError(f"the sample's tensors must be on one GPU, but {found or 'none is'}")

    as_given, *others = _tries(list(on_gpus), homes.pop())
    failures = _faults(sample, as_given, must_work=True)
    for attempt in others:
        failures += _faults(sample, attempt, must_work=False)
    if failures:
        raise DeviceCheckError(*failures)
