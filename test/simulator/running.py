"""Builds with nvcc, and runs commands on simulated GPUs."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INPUTS = Path(__file__).resolve().parent / "Inputs"
LINTER = os.environ["LINTER"]
CUDART = Path(os.environ["CUDART"])
CUDA_HOME = Path(os.environ["CUDA_HOME"])


def nvcc(source, output, *options, cudart="shared"):
    libraries = [f"-L{CUDART.parent}", f"-Xlinker=-rpath={CUDART.parent}", f"-cudart={cudart}"]
    command = [CUDA_HOME / "bin/nvcc", "-std=c++17", f"-I{ROOT}/runtime/include", *libraries]
    subprocess.run([*command, INPUTS / source, "-o", output, *options], check=True)
    return output


@dataclass
class Run:
    status: int
    output: str
    report: str

    def lines(self, level):
        return re.findall(rf"^\S+: {level}: (.*)", self.report, re.MULTILINE)

    @property
    def summary(self):
        return self.report.splitlines()[-1]


def environment(**variables):
    return {
        **{name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"},
        # PyTorch looks for ninja there.
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(ROOT / "python"),
        "PYTHONDONTWRITEBYTECODE": "1",
        **{name: str(value) for name, value in variables.items()},
    }


def samedev(*arguments, folder=INPUTS, program=LINTER, **variables):
    done = subprocess.run(
        [program, *arguments],
        cwd=folder,
        env=environment(**variables),
        capture_output=True,
        text=True,
        errors="replace",
    )
    # pytest shows this if the test fails.
    print(done.stdout, done.stderr, sep="\n")
    return Run(done.returncode, done.stdout, done.stderr)


def simulate(*command, devices=2, **options):
    return samedev("simulate", f"--devices={devices}", "--", *command, **options)


def place_of(script, marker):
    """The line of an input that ends with the comment `# marker`."""
    lines = (INPUTS / script).read_text().splitlines()
    (number,) = (n for n, line in enumerate(lines, 1) if line.endswith(f"# {marker}"))
    return f"{script}:{number}"
