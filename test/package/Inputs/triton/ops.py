import torch
import triton
import triton.language as tl


@triton.jit
def double_kernel(x: tl.tensor) -> None:
    tl.store(x, tl.load(x) * 2)


def guarded(x: torch.Tensor) -> None:
    with torch.cuda.device(x.device):
        double_kernel[(1,)](x)


def unguarded(x: torch.Tensor) -> None:
    double_kernel[(1,)](x)
