"""Launches on cuda:1 in the way that its first argument names, after using the GPUs that follow."""

import sys

import torch
from launchers import launch, runtime

for used in sys.argv[2:]:
    torch.empty(1, device=used)
x = torch.empty(4, device="cuda:1")

if sys.argv[1] == "cudaSetDevice":
    runtime.cudaSetDevice(1)
    launch(x, x)
else:
    launch(x, x, stream=0)
