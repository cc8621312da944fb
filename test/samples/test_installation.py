"""What pip builds, with nvcc and without."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from installation import RUNTIME, copy_sources, install
from torch.utils.cpp_extension import CUDA_HOME


def test_with_nvcc_all_cuda_code_is_linked(samples):
    if not (CUDA_HOME and Path(CUDA_HOME, "bin", "nvcc").exists()):
        pytest.skip("there is no nvcc, so no CUDA code was compiled")
    assert samples.has_cuda
    (library,) = Path(samples.__file__).parent.glob("*.so")
    contents = library.read_bytes()
    for part in (b".nv_fatbin", b"libcublas.so", b"libcusparse.so", b"DeviceSegmentedRadixSort"):
        assert part in contents
    # Unlike an import, this resolves the functions that no test without a GPU calls.
    assert run("import samedev_samples", library.parents[1], LD_BIND_NOW="1") == ""


def test_without_nvcc_and_with_samedevs_wheel(pytestconfig, tmp_path):
    if pytestconfig.getoption("installed"):
        pytest.skip("--installed builds nothing")
    sources = copy_sources(tmp_path)
    package = tmp_path / "wheel" / "samedev"
    package.mkdir(parents=True)
    (package / "__init__.py").write_bytes(
        (RUNTIME.parent / "python/samedev/__init__.py").read_bytes()
    )
    (tmp_path / "include").rename(package / "include")

    built = install(sources, CUDA_HOME=str(tmp_path), PYTHONPATH=str(package.parent))
    assert "Building the CPU ops only" in built.log
    script = "import torch, samedev_samples as s; print(s.has_cuda, s.ops.trace(torch.eye(3)))"
    assert run(script, built.site) == f"False {torch.tensor(3.0)!r}"


def run(script, site, **variables):
    environment = {**os.environ, "PYTHONPATH": str(site), **variables}
    command = [sys.executable, "-B", "-c", script]
    return subprocess.check_output(command, env=environment, text=True).strip()
