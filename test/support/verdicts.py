"""Runs the linter, and prints each op's verdict on a line that holds no wording or position.

Usage: verdicts.py SAMEDEV check ARGUMENT...

    blend: verified work
    relu: verified
    scale: violated incomplete-check(bias, shift) missing-guard
    norm: unverified unverified-op
    failed broken.cu

It fails if the linter's exit status does not agree with its report.
"""

import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# The only rule whose contract says which tensors a finding names.
NAMES_TENSORS = "incomplete-check"


def verdicts(report: dict[str, Any]) -> Iterator[str]:
    rules: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for finding in report["findings"]:
        for op in finding["ops"]:
            rules[op["id"]][finding["rule"]].update(op["tensors"])

    for op in report["ops"]:
        words = [f"{op['name']}:", op["status"]]
        if op["status"] == "verified" and op["device_work"]:
            words.append("work")
        for rule, tensors in sorted(rules[op["id"]].items()):
            names = ", ".join(sorted(tensors))
            words.append(f"{rule}({names})" if rule == NAMES_TENSORS else rule)
        yield " ".join(words)

    for failure in report["files"]["failed"]:
        yield f"failed {Path(failure['file']).name}"


def main() -> None:
    samedev, subcommand, *arguments = sys.argv[1:]
    command = [samedev, subcommand, "--format", "json", *arguments]
    run = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if not run.stdout:
        sys.exit(f"samedev exited with {run.returncode} and no report")

    report = json.loads(run.stdout)
    for line in sorted(verdicts(report)):
        print(line)

    expected = 2 if report["files"]["failed"] else 1 if report["findings"] else 0
    if run.returncode != expected:
        sys.exit(f"samedev exited with {run.returncode}, but its report calls for {expected}")


if __name__ == "__main__":
    main()
