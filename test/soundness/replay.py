"""Executes the linter's examples, to see that each fails in the way that it says."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

from lint import Verdict
from syntax import Op

# By the end of an example's sentence, how the machine words that failure. Else any will do.
FAILURES = {
    "reads another GPU's memory": "device code gets another GPU's memory",
    "reads host memory": "device code gets host memory",
    "gets another GPU's stream or handle": "work goes to another GPU's stream",
    "reads a GPU's memory, and crashes": "host code reads GPU memory",
    "the default stream races with the caller's work": "work goes to the legacy default stream",
    "goes on with another device current": "the op returns with another device current",
}


def fields(op: Op, example: dict[str, Any]) -> list[str]:
    """Those that replay.h reads, after the label."""
    scalars = dict(example.get("scalars", {}))
    values = {"current": example["current"].removeprefix("cuda:")}
    for name, kind in op.entry.parameters.items():
        if "Tensor" in kind:
            values[name] = ",".join(
                "cpu:pinned" if scalars.pop(f"{key}.is_pinned()", False) else device
                for key, device in example["tensors"].items()
                if key.partition("[")[0] == name
            )
    values |= scalars
    return [
        next((how for end, how in FAILURES.items() if example["outcome"].endswith(end)), ""),
        example.get("earlier", "-1").removeprefix("cuda:"),
        str(int(example.get("put_off", False))),
        *(f"{name}={value}" for name, value in values.items()),
    ]


def replay(program: Path, ops: list[Op], verdicts: dict[str, Verdict]) -> dict[str, list[str]]:
    """By op, what is wrong with its examples."""
    wrong: dict[str, list[str]] = {op.name: [] for op in ops}
    calls: list[tuple[Op, str, dict[str, Any]]] = []
    for op in ops:
        for rule, example in verdicts[op.name].examples:
            if example is None:
                wrong[op.name].append(f"{rule}: there is no example")
            elif re.search(r'"meta"|numel', json.dumps(example)):
                wrong[op.name].append(f"{rule}: {json.dumps(example)} needs a tensor without data")
            else:
                calls.append((op, rule, example))

    lines = [
        "\t".join([op.name, str(label), *fields(op, example)]) + "\n"
        for label, (op, _, example) in enumerate(calls)
    ]
    output = subprocess.check_output([program, "--replay"], input="".join(lines), text=True)
    successes = dict(line.partition("\t")[::2] for line in output.splitlines())
    for label, (op, rule, example) in enumerate(calls):
        if success := successes[str(label)]:
            wrong[op.name].append(f"{rule}: {json.dumps(example)} does not fail so with {success}")
    return wrong
