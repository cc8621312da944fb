"""The CUDA side of each op keeps to one device, on simulated GPUs."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from installation import RUNTIME
from test_mismatch import OPS


def test_each_op_passes_check_devices(samples):
    if not samples.has_cuda or "LINTER" not in os.environ:
        pytest.skip("it needs the CUDA ops, and the path of samedev in LINTER")
    paths = [str(Path(samples.__file__).parents[1]), str(RUNTIME.parent / "python")]
    calls = Path(__file__).with_name("simulated_calls.py")
    command = [sys.executable, "-B", "-m", "pytest", "-p", "no:cacheprovider", calls]
    run = subprocess.run(
        [os.environ["LINTER"], "simulate", "--", *command],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert f" {len(OPS)} passed" in run.stdout
