"""Installs the samples with pip, from a copy, so that the source tree stays as it is."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

RUNTIME = Path(__file__).resolve().parents[2] / "runtime"


def copy_sources(folder):
    """Returns the copy of the samples, which has samedev's headers beside it."""
    products = shutil.ignore_patterns("build", "*.egg-info", "*.so", "__pycache__")
    shutil.copytree(RUNTIME / "include", folder / "include")
    return shutil.copytree(RUNTIME / "samples", folder / "samples", ignore=products)


@dataclass
class Installation:
    site: Path
    log: str


def install(sources, **variables):
    site = sources.parent / "site"
    environment = {
        "MAX_JOBS": str(len(os.sched_getaffinity(0))),
        **os.environ,
        # PyTorch looks for ninja there.
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        # PyTorch compiles through ccache if it finds it, and the folder is new on each run.
        "CCACHE_BASEDIR": str(sources.parent),
        "CCACHE_NOHASHDIR": "1",
        **variables,
    }
    options = ["--no-build-isolation", "--no-deps", "--no-index", "--no-cache-dir", "--verbose"]
    pip = subprocess.run(
        [sys.executable, "-m", "pip", "install", *options, "--target", site, sources],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert pip.returncode == 0, pip.stdout
    return Installation(site, pip.stdout)
