"""Hides parts of the engine's tests from the linter. No violated op may then be verified.

An op that is no longer listed counts as verified, unless its file is named as failed.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from obscure import CHANGES, LIBRARY
from suite import SHARED_HEADER, Sample, lint, samples, shared_header


def passed_ops(sample: Sample, report: dict[str, Any]) -> Iterator[str]:
    if any(failure["file"] == sample.name for failure in report["files"]["failed"]):
        return
    own = [op for op in report["ops"] if op["registered"]["file"] == sample.name]
    for name in sample.violated_ops():
        if all(op["status"] == "verified" for op in own if op["name"] == name):
            yield name


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--files", type=int, help="for each kind of change (default: all)")
    parser.add_argument("--only", default="", help="the changes whose names hold this text")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the sources here")
    parser.add_argument("command", nargs="+", metavar="-- SAMEDEV [OPTION...]")
    arguments = parser.parse_args()

    dice = Random(arguments.seed)
    faulty = [sample for sample in samples() if sample.violated_ops()]
    tried = passed = broken = 0
    with tempfile.TemporaryDirectory() as scratch:
        library = Path(scratch, "library")
        library.mkdir()
        (library / "unknown.h").write_text(f"#pragma once\n{LIBRARY}")
        command = [*arguments.command, "--", "-std=c++20", "-isystem", str(library)]
        for name, change in CHANGES.items():
            if arguments.only not in name:
                continue
            chosen = dice.sample(faulty, arguments.files or len(faulty))
            files = {sample.name: change(sample.text, dice) for sample in chosen}
            # An error in the header would hide what happens to an error in a test.
            is_error = name in ("broken statements", "a missing brace")
            files[SHARED_HEADER] = shared_header() if is_error else change(shared_header(), dice)
            report = lint(command, (arguments.keep or Path(scratch)) / name, files)
            broken += 0 if is_error else len(report["files"]["failed"])
            for sample in chosen:
                tried += len(sample.violated_ops())
                for op in passed_ops(sample, report):
                    passed += 1
                    print(f"passed: {op} in {sample.name}, with {name}", flush=True)
    print(f"{tried} violated ops changed, {passed} then passed")
    print(f"{broken} files did not compile that should have")
    return int(passed != 0)


if __name__ == "__main__":
    sys.exit(main())
