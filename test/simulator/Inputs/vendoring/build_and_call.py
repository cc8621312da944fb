"""Builds the op in this folder in the way that the argument names, and calls it."""

import subprocess
import sys
from pathlib import Path

import torch
from torch.utils.cpp_extension import load

Path("build").mkdir()
if sys.argv[1] == "load":
    load("ops", ["csrc/ops.cpp"], build_directory="build", is_python_module=False)
elif sys.argv[1] == "setup.py":
    subprocess.run([sys.executable, "setup.py", "build_ext", "--build-lib=build"], check=True)
else:
    subprocess.run(["cmake", "-GNinja", "-Bbuild", f"-DTORCH={torch.__path__[0]}"], check=True)
    subprocess.run(["cmake", "--build", "build"], check=True)
torch.ops.load_library("build/ops.so")

first, second = (torch.empty(1, device=f"cuda:{index}") for index in range(2))
inside = torch.ops.vendoring.current_gpu(second, second)
print(f"cuda:{inside} in the op, and cuda:{torch.cuda.current_device()} after it")
try:
    torch.ops.vendoring.current_gpu(first, second)
except RuntimeError as error:
    print(error)
