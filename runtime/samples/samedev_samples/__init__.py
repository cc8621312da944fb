"""Loads the sample ops, which are then in `samedev_samples.ops` and `torch.ops.samedev_samples`."""

import warnings
from pathlib import Path

import torch

__all__ = ["has_cuda", "ops"]

_library = next(Path(__file__).parent.glob("_ops*.so"), None)
if _library is None:
    raise ImportError("samedev_samples is not built: install it, and import it from elsewhere")
torch.ops.load_library(_library)

ops = torch.ops.samedev_samples
has_cuda: bool = ops.gather.default.has_kernel_for_dispatch_key(torch.DispatchKey.CUDA)

# pip hides what setup.py prints, unless it is given --verbose.
if torch.cuda.is_available() and not has_cuda:
    warnings.warn("samedev_samples was built without nvcc, and has CPU ops only", stacklevel=2)
