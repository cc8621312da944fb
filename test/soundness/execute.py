"""The oracle: compiles an extension against the executable stand-in, and runs its ops."""

import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
DRIVER = HERE / "Inputs" / "executable" / "driver.h"
RUNTIME = HERE.parents[1] / "runtime" / "include"

# The driver brings in all that the extension and <samedev/torch.h> expect of these.
REPLACED_HEADERS = [
    "ATen/core/List.h",
    "ATen/core/Tensor.h",
    "ATen/cuda/CUDAContext.h",
    "ATen/cuda/CUDAUtils.h",
    "c10/core/Device.h",
    "c10/core/DeviceGuard.h",
    "c10/cuda/CUDAGuard.h",
    "c10/macros/Macros.h",
    "c10/util/Exception.h",
    "torch/extension.h",
]

# A release build has no `assert`. The library's assertions turn undefined behaviour into a crash.
FLAGS = ["-std=c++20", "-O0", "-w", "-DNDEBUG", "-D_GLIBCXX_ASSERTIONS"]


@dataclass
class Behaviour:
    executions: int = 0
    # How the op failed and under which assignment, if it ever did.
    failure: str | None = None


def build(cxx: str, extension: Path, folder: Path) -> Path:
    """Compiles all sources as one, so that the standard headers are parsed once."""
    for name in REPLACED_HEADERS:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    sources = sorted(path for path in extension.resolve().iterdir() if path.suffix != ".h")
    whole = folder / "whole.cpp"
    whole.write_text("".join(f'#include "{path}"\n' for path in [DRIVER, *sources]))
    program = folder / "ops"
    subprocess.run([cxx, *FLAGS, "-I", folder, "-I", RUNTIME, whole, "-o", program], check=True)
    return program


def execute(program: Path, stateful_ops: list[str]) -> dict[str, Behaviour]:
    behaviours: defaultdict[str, Behaviour] = defaultdict(Behaviour)
    for line in subprocess.check_output([program, *stateful_ops], text=True).splitlines():
        name, calls, *failure = line.split("\t")
        behaviour = behaviours[name]
        behaviour.executions += int(calls)
        if failure and behaviour.failure is None:
            behaviour.failure = ": ".join(failure)
    return dict(behaviours)
