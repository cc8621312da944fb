"""Real PyTorch and Triton on simulated GPUs."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from running import CUDA_HOME, INPUTS, ROOT, environment, place_of, samedev, simulate

OTHER_GPU = "reads another GPU's memory"


def test_pytorch_runs_and_its_own_launches_prove_nothing():
    run = simulate(sys.executable, "pytorch_itself.py", devices=3, CUDA_VISIBLE_DEVICES="0")
    assert (run.status, run.output) == (2, "done\n")
    for marker in ("cudnn", "cufft"):
        place = place_of("pytorch_itself.py", marker)
        assert f"{place}: warning: '{marker}Create' is not simulated" in run.report
    assert "'cudaStreamBeginCapture' is not simulated" in run.report
    assert run.summary == "0 launches on 3 simulated GPUs: 0 faults, 3 calls not judged"


@pytest.mark.parametrize(
    ("guard", "used", "status"),
    [
        # PyTorch leaves CUDA on cuda:1 until cuda:0 is used, which hides the fault.
        ("none", [], 0),
        ("none", ["cuda:0"], 1),
        # PyTorch makes the switch that it had put off, which undoes this guard.
        ("cudaSetDevice", [], 1),
        ("cudaSetDevice", ["cuda:0"], 0),
    ],
)
def test_both_states_of_the_first_gpu(launchers, guard, used, status):
    run = simulate(sys.executable, "contexts.py", guard, *used, LAUNCHERS=launchers)
    assert run.status == status
    error = f"{place_of('launchers.py', 'launch')}: error: kernel 'add_kernel' {OTHER_GPU}"
    assert (error in run.report) == bool(status)


def test_a_small_cpu_tensor_is_not_taken_for_a_number(launchers):
    run = simulate(sys.executable, "small_tensor.py", LAUNCHERS=launchers)
    assert run.lines("error") == ["kernel 'add_kernel' reads host memory"]


def test_check_devices(launchers):
    pytest_there = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--noconftest"]
    run = simulate(*pytest_there, "checked_ops.py", devices=3, LAUNCHERS=launchers)
    assert re.search(r"^\d+ passed in", run.output, re.MULTILINE)
    assert run.status == 1
    assert re.search(r"note: first in \S*checked_ops.py::test_a_missing_check\[add\]\n", run.report)


def test_check_devices_needs_the_simulator():
    script = "from samedev.testing import *; assert not is_simulated(); check_devices(print)"
    run = subprocess.run(
        [sys.executable, "-c", script], env=environment(), capture_output=True, text=True
    )
    assert "run it as in 'samedev simulate -- pytest'" in run.stderr.splitlines()[-1]


def test_triton(tmp_path):
    run = simulate(sys.executable, "triton_ops.py", TRITON_CACHE_DIR=tmp_path)
    reads = f"kernel 'add_kernel' {OTHER_GPU}"
    gets = "kernel 'add_kernel' gets another GPU's module"
    # Triton itself rejects a CPU tensor.
    assert run.output.splitlines() == [
        f"with cuda:1 current and 'x' on cuda:0, {reads}",
        f"with 'y' on cuda:0 and 'x' on cuda:1, {reads}",
        f"with 'x' on cuda:0 and 'y' on cuda:1, {reads}",
    ]
    assert [line for line in run.report.splitlines() if ": error: " in line] == [
        f"{place_of('triton_ops.py', 'unguarded')}: error: {reads} (3 times)",
        f"{place_of('triton_ops.py', 'kept')}: error: {gets}",
    ]
    assert (run.status, run.lines("warning")) == (1, [])


def test_the_example_fails_until_it_is_fixed(tmp_path):
    shutil.copytree(ROOT / "runtime/include", tmp_path / "include")
    example = shutil.copytree(ROOT / "runtime/example", tmp_path / "example")
    command = (sys.executable, INPUTS / "example_ops.py")
    # PyTorch compiles through ccache if it finds it, and the folder is new on each run.
    options = {"folder": example, "CCACHE_BASEDIR": tmp_path, "CCACHE_NOHASHDIR": 1}

    run = simulate(*command, **options)
    assert run.status == 1
    reads = f"kernel 'blend_kernel' {OTHER_GPU}"
    assert f"DeviceCheckError: with 'arg0' on cuda:0 and 'arg2' on cuda:1, {reads}\n" in run.report
    assert f"{place_of('example_ops.py', 'blend')}: error: {reads}\n" in run.report
    assert "affine_kernel" not in run.report

    roots = (f"--torch-root={Path(torch.__file__).parent}", f"--cuda-root={CUDA_HOME}")
    assert samedev("check", "--unsafe-fixes", "--no-cache", *roots, folder=example).status == 0
    assert simulate(*command, **options).status == 0
