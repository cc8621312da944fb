"""Runs programs as a user would: on this machine, or on one that has no LLVM and no CUDA."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import pytest

SOURCES = Path(__file__).resolve().parents[2]
# `./dev release` has the tests take its wheel, where they would build one.
RELEASE_WHEEL = os.environ.get("RELEASE_WHEEL")

# Through these, a test could find headers that it did not lay out itself.
LEADS = ("VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONPATH", "CUDA_HOME", "CUDA_PATH", "CPATH")
HIDDEN = (
    "usr/lib/llvm-*",
    "usr/lib/clang",
    "usr/include/clang",
    "usr/local/cuda*",
    "usr/lib/*/libLLVM*",
    "usr/lib/*/libclang*",
    "usr/lib/*/libz3*",
    "usr/lib/*/libxml2*",
    "usr/lib/*/libedit*",
)
HIDE = """
while [ "$1" != -- ]; do
  if [ -d "$1" ]; then mount -t tmpfs none "$1"; else mount --bind /dev/null "$1"; fi || exit 99
  shift
done
shift
exec "$@"
"""


@dataclass(frozen=True)
class Machine:
    folder: Path
    variables: Mapping[str, str]
    wrapper: tuple[str, ...] = ()

    @staticmethod
    def at(folder: Path) -> "Machine":
        variables = {
            name: value
            for name, value in os.environ.items()
            if name not in LEADS and not name.startswith(("GIT_", "GITHUB_", "SAMEDEV_"))
        }
        for role in ("AUTHOR", "COMMITTER"):
            variables |= {f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@example.invalid"}
        return Machine(folder, variables)

    def cd(self, folder: Path) -> "Machine":
        return Machine(folder, self.variables, self.wrapper)

    def export(self, **variables: object) -> "Machine":
        added = {name: str(value) for name, value in variables.items()}
        return Machine(self.folder, {**self.variables, **added}, self.wrapper)

    def activate(self, venv: Path) -> "Machine":
        return self.export(VIRTUAL_ENV=venv, PATH=f"{venv / 'bin'}:{self.variables['PATH']}")

    def without_toolchains(self) -> "Machine":
        """Covers LLVM, Z3, CUDA and samedev's sources, in a mount namespace."""
        unshare = ("unshare", "--mount", *(["--map-root-user"] if os.geteuid() else []))
        probe = [*unshare, "mount", "-t", "tmpfs", "none", str(SOURCES)]
        if not shutil.which("unshare") or subprocess.run(probe, capture_output=True).returncode:
            pytest.skip("it needs mount namespaces")
        found = {path.resolve() for pattern in HIDDEN for path in Path("/").glob(pattern)}
        found.add(SOURCES)
        hidden = [str(path) for path in found if path.exists() and found.isdisjoint(path.parents)]
        return Machine(
            self.folder, self.variables, (*unshare, "sh", "-c", HIDE, "sh", *hidden, "--")
        )

    def attempt(self, *words: object) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self.wrapper, *map(str, words)],
            cwd=self.folder,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, *words: object, status: int = 0) -> str:
        """Returns all that the program printed, and fails the test on another exit status."""
        result = self.attempt(*words)
        if result.returncode != status:
            pytest.fail(f"{result.args} ended with {result.returncode}:\n{result.stdout}")
        return result.stdout

    def commit_all(self) -> None:
        self.run("git", "init", "--quiet")
        self.run("git", "add", "--all")
        self.run("git", "commit", "--quiet", "--no-gpg-sign", "--message", "Start")

    def make_venv(self, venv: Path, requirements: Iterable[object] = ()) -> Path:
        """Returns its site-packages."""
        self.run(sys.executable, "-m", "venv", "--without-pip", venv)
        for requirement in requirements:
            self.run(sys.executable, "-m", "pip", "--python", venv, "install", requirement)
        return next(venv.glob("lib/python*/site-packages"))
