"""Launches a Triton kernel rightly, and in each wrong way."""

import pytest
import torch
import triton
import triton.language as tl
from samedev.testing import DeviceCheckError, check_devices


@triton.autotune([triton.Config({"BLOCK": 32}), triton.Config({"BLOCK": 64})], key=[])
@triton.jit
def add_kernel(x, count, y, BLOCK: tl.constexpr):
    offsets = tl.arange(0, BLOCK)
    tl.store(x + offsets, tl.load(y + offsets, mask=offsets < count), mask=offsets < count)


def unguarded(x, y):
    add_kernel[(1,)](x, x.numel(), y)  # unguarded


def guarded(x, y):
    assert x.device == y.device
    with torch.cuda.device(x.device):
        add_kernel[(1,)](x, x.numel(), y)


x = torch.empty(8, device="cuda:0")
check_devices(guarded, x, x)

with pytest.raises(DeviceCheckError) as caught:
    check_devices(unguarded, x, x)
print(caught.value)

compiled = add_kernel.fn[(1,)](x, x.numel(), x, 32)
with torch.cuda.device(1):
    x = x.cuda(1)
    compiled[(1, 1, 1)](x, x.numel(), x, 32)  # kept
