"""That the wheel of `./dev release` is fit to publish, and works on the oldest system it claims."""

import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
import samples
from machine import RELEASE_WHEEL, SOURCES, Machine

pytestmark = pytest.mark.skipif(not RELEASE_WHEEL, reason="./dev release runs it")

PYTHON = "/opt/python/bin/python"
SAMEDEV = "/opt/python/bin/samedev"


@pytest.fixture(scope="module")
def oldest(wheel: Path, tmp_path_factory: pytest.TempPathFactory) -> Machine:
    """A root made of release/oldest-system.yml, whose own pip has installed the wheel."""
    packages = Path(os.environ["OLDEST_SYSTEM"])
    root = tmp_path_factory.mktemp("oldest") / "root"
    shutil.copytree(packages / "x86_64-conda-linux-gnu/sysroot", root, symlinks=True)
    for library in ("libstdc++.so.6", "libgcc_s.so.1"):
        shutil.copy(packages / "lib" / library, root / "lib64")
    shutil.copytree(packages / "lib/gcc", root / "usr/lib/gcc")
    for folder in ("bin", "include", "lib"):
        shutil.copytree(packages / folder, root / "opt/python" / folder, symlinks=True)
    shutil.copytree(SOURCES / "runtime/example", root / "work/example")
    shutil.copytree(samples.INPUTS / "triton", root / "work/triton")
    shutil.copy(wheel, root / "work")
    (root / "tmp").mkdir()

    bwrap = ["bwrap", "--bind", str(root), "/", "--proc", "/proc", "--dev", "/dev"]
    for name in ("torch", "cuda"):
        headers = Path(os.environ[f"REAL_{name.upper()}_ROOT"], "include")
        bwrap += ["--ro-bind", str(headers), f"/opt/{name}/include"]
    variables = {"PATH": os.environ["PATH"], "HOME": "/work"}
    machine = Machine(root, variables, (*bwrap, "--unshare-net", "--chdir", "/work"))
    machine.run(PYTHON, "-m", "pip", "install", "--no-index", wheel.name)
    return machine


def test_auditwheel_agrees_with_the_tag(user: Machine, wheel: Path) -> None:
    assert wheel.name.endswith("-py3-none-manylinux_2_28_x86_64.whl")
    report = user.run(sys.executable, "-m", "auditwheel", "show", wheel)
    verdict = re.search(r'consistent with .*? tag: "manylinux_2_(\d+)_', " ".join(report.split()))
    assert verdict and int(verdict[1]) <= 28, report


def test_twine_accepts_it(user: Machine, wheel: Path) -> None:
    user.run(sys.executable, "-m", "twine", "check", "--strict", wheel)


def test_no_binary_looks_for_libraries_on_the_building_machine(
    user: Machine, wheel: Path, tmp_path: Path
) -> None:
    searched = {}
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if archive.read(name).startswith(b"\x7fELF"):
                tags = user.run("readelf", "--dynamic", archive.extract(name, tmp_path))
                searched[Path(name).name] = re.findall(r"R\w*PATH.*\[(.*)\]", tags)
    assert searched == {
        "samedev": ["$ORIGIN/../lib/samedev"],
        "libz3.so": [],
        "libcuda.so.1": [],
        "libnvidia-ml.so.1": [],
    }


def test_ignores_the_sysroot_of_condas_compilers(user: Machine, venv: Path, tmp_path: Path) -> None:
    in_conda = user.export(CONDA_BUILD_SYSROOT=tmp_path)
    assert samples.VERIFIED in in_conda.run(venv / "bin/samedev", "check")
    child = ("printenv", "CONDA_BUILD_SYSROOT")
    assert str(tmp_path) in in_conda.attempt(venv / "bin/samedev", "simulate", "--", *child).stdout


def test_the_oldest_system_has_glibc_2_28(oldest: Machine) -> None:
    code = "import os; print(os.confstr('CS_GNU_LIBC_VERSION'))"
    assert oldest.run(PYTHON, "-c", code) == "glibc 2.28\n"


def test_lints_a_cuda_op_there(oldest: Machine) -> None:
    roots = ("--torch-root", "/opt/torch", "--cuda-root", "/opt/cuda")
    report = oldest.run(SAMEDEV, "check", "example", *roots, status=1)
    assert "'mix' is left out" in report
    assert "2 ops: 1 verified, 1 violated, 0 unverified" in report


def test_lints_a_python_op_there(oldest: Machine) -> None:
    report = oldest.run(SAMEDEV, "check", "triton", status=1)
    assert "no guard makes the device of 'x' current in op 'ops::unguarded'" in report
    assert "2 ops: 1 verified, 1 violated, 0 unverified" in report


def test_simulates_gpus_there(oldest: Machine) -> None:
    report = oldest.run(SAMEDEV, "simulate", "--", PYTHON, "-c", samples.STRAY_MEMSET, status=1)
    assert "'cudaMemset' reads another GPU's memory" in report
