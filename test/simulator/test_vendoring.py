"""The header that `samedev vendor` writes, in builds that know nothing of samedev."""

import shutil
import sys

import pytest
from running import INPUTS, samedev, simulate


@pytest.mark.parametrize("build", ["setup.py", "load", "cmake"])
def test_the_header_needs_no_flag(tmp_path, build):
    project = shutil.copytree(INPUTS / "vendoring", tmp_path / "project")
    assert samedev("vendor", "csrc", folder=project).status == 0
    # PyTorch compiles through ccache if it finds it, and the folder is new on each run.
    options = {"folder": project, "CCACHE_BASEDIR": tmp_path, "CCACHE_NOHASHDIR": 1}
    run = simulate(sys.executable, "build_and_call.py", build, **options)
    assert "cuda:1 in the op, and cuda:0 after it\n" in run.output
    assert "y is on cuda:1 while x is on cuda:0" in run.output
