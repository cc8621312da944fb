"""Builds the example in this folder just in time, and checks its ops."""

from pathlib import Path

import torch
from samedev.testing import check_devices
from torch.utils.cpp_extension import load

Path("build").mkdir(exist_ok=True)
example = load(
    "samedev_example",
    ["csrc/bindings.cpp", "csrc/ops.cu"],
    extra_include_paths=["../include"],
    build_directory="build",
)

x = torch.zeros(4, device="cuda")
check_devices(example.affine, x, x, x)
check_devices(example.blend, x, x, x)  # blend
