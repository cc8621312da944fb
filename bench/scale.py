"""Measures how samedev's time and memory grow on generated projects, and checks its verdicts.

It prints a Markdown table. The ratios compare two runs on one machine, so they mean the same on
any. It exits with 1 if a verdict is wrong.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

from scale_projects import MANY_OPS, SHAPES, Project, twins

ROOT = Path(__file__).resolve().parent.parent
HEADERS = [
    f"--torch-root={ROOT}/test/Inputs/torch",
    f"--cuda-root={ROOT}/test/Inputs/cuda",
    "--",
    f"-I{ROOT}/runtime/include",
]


@dataclass
class Run:
    seconds: float
    megabytes: float
    unverified: int
    # One line for each op whose verdict is neither the true one nor `unverified-op`.
    wrong: list[str]

    def outcome(self) -> str:
        if self.wrong:
            return f"WRONG: {self.wrong[0]}"
        return f"{self.unverified} unverified" if self.unverified else "exact"


def compare(project: Project, output: str) -> tuple[int, list[str]]:
    report = json.loads(output)
    rules: defaultdict[str, set[str]] = defaultdict(set)
    for finding in report["findings"]:
        for op in finding["ops"]:
            rules[op["id"]].add(finding["rule"])
    found = {op["name"].split("::")[-1]: (op["status"], rules[op["id"]]) for op in report["ops"]}

    unverified = 0
    wrong = [failure["reason"] for failure in report["files"]["failed"]]
    for name, fault in project.faults.items():
        status, fired = found.get(name, ("not found", set()))
        if (status, fired) == ("unverified", {"unverified-op"}):
            unverified += 1
        elif (status, fired - {"unverified-op"}) != (
            ("violated", {fault}) if fault else ("verified", set())
        ):
            wrong.append(" ".join([f"{name}:", status, *sorted(fired)]))
    return unverified, wrong


def lint(project: Project, options: argparse.Namespace) -> Run:
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (options.limit, options.limit))

    with tempfile.TemporaryDirectory() as temporary:
        sources = Path(temporary, "project")
        project.write(sources)
        with subprocess.Popen(
            [options.samedev, "check", str(sources), "--format=json", "-j1", *HEADERS],
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "XDG_CACHE_HOME": str(Path(temporary, "cache"))},
            preexec_fn=limit,
        ) as process:
            assert process.stdout
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
    unverified, wrong = (
        compare(project, output) if output else (0, [f"exit status {process.returncode}"])
    )
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, unverified, wrong)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def growth(small: Run, large: Run) -> list[str]:
    """The cells for the larger run, and its ratios to the smaller."""
    return [
        f"{large.seconds:.1f}",
        f"{large.megabytes:.0f}",
        f"{large.seconds / small.seconds:.1f}",
        f"{large.megabytes / small.megabytes:.1f}",
        (large if small.outcome() == "exact" else small).outcome(),
    ]


def measure(names: list[str], options: argparse.Namespace) -> bool:
    columns = ["CPU s", "peak MB", "time ratio", "memory ratio", "verdicts"]
    is_right = True
    if many := [name for name in names if name in MANY_OPS]:
        sizes = (options.ops // 10, options.ops)
        print(f"{sizes[1]:,} ops, against {sizes[0]:,}:\n")
        row("project", *columns)
        row(*["---"] * 6)
        for name in many:
            small, large = (lint(MANY_OPS[name](size), options) for size in sizes)
            row(name, *growth(small, large))
            is_right &= small.outcome() == large.outcome() == "exact"
        print()
    if shapes := [name for name in names if name in SHAPES]:
        print("A right op and its faulty twin, against half the size, and then far beyond it:\n")
        row("shape", "size", *columns, "beyond", "CPU s", "verdicts")
        row(*["---"] * 10)
        for name in shapes:
            shape = SHAPES[name]
            sizes = (shape.size // 2, shape.size)
            small, large = (lint(twins({name: size}), options) for size in sizes)
            beyond = lint(twins({name: shape.beyond}), options)
            past = [shape.beyond, f"{beyond.seconds:.1f}", beyond.outcome()]
            row(name, shape.size, *growth(small, large), *past)
            is_right &= small.outcome() == large.outcome() == "exact" and not beyond.wrong
    return is_right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samedev", help="the binary")
    parser.add_argument("names", nargs="*", default=["*"], help="globs for the rows to measure")
    parser.add_argument("--ops", type=int, default=10_000, help="ops in the larger projects")
    parser.add_argument("--limit", type=int, default=600, help="CPU seconds that a run may take")
    options = parser.parse_args()
    names = [
        name for name in [*MANY_OPS, *SHAPES] if any(fnmatch(name, glob) for glob in options.names)
    ]
    if not names:
        parser.error("no row has such a name")
    sys.exit(0 if measure(names, options) else 1)


if __name__ == "__main__":
    main()
