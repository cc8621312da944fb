"""The engine's single-file tests as material, and a way to lint many changed copies at once."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ENGINE = Path(__file__).resolve().parents[1] / "engine"
SHARED_HEADER = "Inputs/launch.h"

# A batch takes under a minute, so this only keeps a linter that hangs from holding up the run.
TIMEOUT_SECONDS = 1800


@dataclass(frozen=True)
class Sample:
    """A test, under its path in the suite."""

    name: str
    text: str

    def violated_ops(self) -> list[str]:
        return re.findall(r"CHECK-DAG: (\S+): violated", self.text)


def samples() -> list[Sample]:
    """Those that need nothing but the stand-ins and the default rules."""
    every = (
        Sample(str(p.relative_to(ENGINE)), p.read_text()) for p in sorted(ENGINE.glob("*/*.cu"))
    )
    return [each for each in every if re.search(r"RUN: %lint(_all)? %s \|", each.text)]


def shared_header() -> str:
    return (ENGINE / SHARED_HEADER).read_text()


def lint(command: list[str], folder: Path, files: dict[str, str]) -> dict[str, Any]:
    """Lints the files as one project. Ends the run unless that gives a report."""
    shutil.rmtree(folder, ignore_errors=True)
    for name, text in {"setup.py": "", **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    samedev, *options = command
    run = subprocess.run(
        [samedev, "check", "--format", "json", *options],
        cwd=folder,
        capture_output=True,
        text=True,
        check=False,
        timeout=TIMEOUT_SECONDS,
    )
    if run.returncode not in (0, 1, 2) or not run.stdout:
        sys.exit(f"samedev exited with {run.returncode} in {folder}:\n{run.stderr}")
    report: dict[str, Any] = json.loads(run.stdout)
    return report
