"""A sample call: the names of its tensors, and copies of it with those on other devices."""

import contextlib
import inspect
import operator
import re
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from copy import copy as shallow_copy
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

import torch


def _parameter_names(op: Callable[..., object], count: int) -> list[str]:
    """Returns the names of the first positional parameters, or of fewer."""
    if isinstance(op, torch._ops.OpOverloadPacket) and op.overloads():
        overloads = [getattr(op, name) for name in op.overloads()]
        found = {tuple(_parameter_names(each, count)) for each in overloads}
        fitting = [names for names in found if len(names) == count]
        return list(fitting[0]) if len(fitting) == 1 else []
    op = getattr(op, "_opoverload", op)
    if isinstance(op, torch._ops.OpOverload):
        return [each.name for each in op._schema.arguments if not each.kwarg_only][:count]
    if isinstance(op, torch.nn.Module):
        op = op.forward
    with contextlib.suppress(TypeError, ValueError):
        parameters = inspect.signature(op).parameters.values()
        return [each.name for each in parameters if each.kind < each.VAR_POSITIONAL][:count]
    # pybind11 gives the signature only in the docstring.
    return re.findall(r"(?:\(|, )(\w+): ", (op.__doc__ or "").partition("\n")[0])[:count]


def _changed(
    whole: object,
    parts: Mapping[Any, object],
    read: Callable[[Any, Any], object],
    write: Callable[[Any, Any, Any], None],
) -> object:
    """Returns a shallow copy with these parts, or the object itself if it has them already."""
    if all(read(whole, key) is part for key, part in parts.items()):
        return whole
    result = shallow_copy(whole)
    for key, part in parts.items():
        write(result, key, part)
    return result


def _map_tensors(value: object, name: str, change: Callable[[str, torch.Tensor], object]) -> object:
    if isinstance(value, torch.Tensor):
        return change(name, value)
    if isinstance(value, list | tuple):
        items = [_map_tensors(each, f"{name}[{i}]", change) for i, each in enumerate(value)]
        if all(new is old for new, old in zip(items, value, strict=True)):
            return value
        return getattr(type(value), "_make", type(value))(items)
    if isinstance(value, MutableMapping):
        entries = {key: _map_tensors(value[key], f"{name}[{key!r}]", change) for key in value}
        return _changed(value, entries, operator.getitem, operator.setitem)
    if is_dataclass(value) and not isinstance(value, type):
        names = [each.name for each in fields(value) if hasattr(value, each.name)]
        parts = {key: _map_tensors(getattr(value, key), f"{name}.{key}", change) for key in names}
        return _changed(value, parts, getattr, object.__setattr__)
    return value


def _copy_to(tensor: torch.Tensor, device: torch.device) -> torch.Tensor:
    """Copies the whole storage, which keeps the strides and needs no kernel."""
    if tensor.layout == torch.strided and not tensor.is_quantized:
        storage = torch.UntypedStorage(tensor.untyped_storage().nbytes(), device=device)
        storage.copy_(tensor.untyped_storage())
        copy = torch.empty(0, dtype=tensor.dtype, device=device)
        copy.set_(storage, tensor.storage_offset(), tensor.size(), tensor.stride())
    else:
        copy = tensor.detach().to(device, copy=True)
    # An op may write to a tensor that is no leaf.
    if tensor.requires_grad and not tensor.is_leaf:
        return copy.requires_grad_().clone()
    return copy.requires_grad_(tensor.requires_grad)


@dataclass(frozen=True)
class Sample:
    op: Callable[..., object]
    args: tuple[object, ...]
    kwargs: Mapping[str, object]

    def _map(self, change: Callable[[str, torch.Tensor], object]) -> "Sample":
        names = _parameter_names(self.op, len(self.args))
        names += [f"args[{index}]" for index in range(len(names), len(self.args))]
        args = (_map_tensors(arg, name, change) for arg, name in zip(self.args, names, strict=True))
        kwargs = {name: _map_tensors(value, name, change) for name, value in self.kwargs.items()}
        return Sample(self.op, tuple(args), kwargs)

    def tensors(self) -> dict[str, torch.Tensor]:
        found: dict[str, Any] = {}
        self._map(found.setdefault)
        return found

    def placed(self, devices: Mapping[str, torch.device]) -> "Sample":
        """Copies every tensor, to its entry of `devices` if it has one."""
        return self._map(lambda name, tensor: _copy_to(tensor, devices.get(name, tensor.device)))

    def host_memory(self) -> Iterator[tuple[int, int]]:
        """Yields the address and size of each dense CPU tensor that no GPU may read."""
        for tensor in self.tensors().values():
            if tensor.is_cpu and tensor.layout == torch.strided and not tensor.is_pinned():
                yield tensor.untyped_storage().data_ptr(), tensor.untyped_storage().nbytes()

    def call(self) -> None:
        self.op(*self.args, **self.kwargs)
