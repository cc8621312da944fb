"""Uses only PyTorch's own kernels."""

import os

import pytest
import torch

os.environ.pop("SAMEDEV_SIMULATOR_DEVICES")
os.environ.pop("SAMEDEV_SIMULATOR_LOG")
assert torch.cuda.device_count() == 3
values = torch.arange(6.0).reshape(2, 3)
x = values.pin_memory().to("cuda:2", non_blocking=True)
assert torch.cuda.device_count() == 3
assert x.to("cuda:1").cpu().equal(values)
assert (x + 1).cpu().equal(torch.zeros(2, 3))
assert torch.cuda.Stream(priority=-1).priority == -1
torch.nn.Linear(3, 4).to(x.device)(x).sum().backward()

with pytest.raises(RuntimeError, match="cuDNN"):
    torch.nn.Conv2d(1, 1, 1).to(x.device)(x[None, None])  # cudnn
with pytest.raises(RuntimeError, match="cuFFT"):
    torch.fft.fft(x)  # cufft
x.sort()
with pytest.raises(RuntimeError, match="simulated GPUs"), torch.cuda.graph(torch.cuda.CUDAGraph()):
    pass
print("done")
