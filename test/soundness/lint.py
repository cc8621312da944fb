"""Asks the linter for its verdict on each op of an extension."""

import json
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# A batch takes a few seconds, so this only keeps a linter that hangs from holding up the run.
TIMEOUT_SECONDS = 300


@dataclass
class Verdict:
    status: str
    findings: list[str] = field(default_factory=list)
    # For each fault, the rule and the call that is to go wrong, if the linter gives one.
    examples: list[tuple[str, dict[str, Any] | None]] = field(default_factory=list)


def lint(samedev: str, options: list[str], extension: Path) -> dict[str, Verdict]:
    command = [samedev, "check", str(extension), "--format", "json", *options]
    run = subprocess.run(
        command, capture_output=True, text=True, check=False, timeout=TIMEOUT_SECONDS
    )
    if run.returncode not in (0, 1):
        sys.exit(f"samedev exited with {run.returncode}:\n{run.stderr}")

    report = json.loads(run.stdout)
    verdicts = {op["id"]: Verdict(op["status"]) for op in report["ops"]}
    for finding in report["findings"]:
        for op in finding["ops"]:
            verdicts[op["id"]].findings.append(f"{finding['rule']}: {finding['message']}")
            if finding["severity"] != "note" and finding["rule"] != "unverified-op":
                verdicts[op["id"]].examples.append((finding["rule"], op.get("example")))
    return {op["name"]: verdicts[op["id"]] for op in report["ops"]}
