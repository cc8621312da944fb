"""The linter verifies every sample op, and notices any one argument taken out of any check."""

import functools
import json
import os
import re
import subprocess
from dataclasses import dataclass

import pytest
from installation import RUNTIME, copy_sources

SAMPLES = RUNTIME / "samples"
CHECK = re.compile(r"\b(SAMEDEV_(?:CHECK|GUARD))\(([^;]*)\);")


@dataclass
class Mutant:
    file: str
    line: int
    position: int
    tensor: str


def sources():
    files = (path for path in sorted((SAMPLES / "csrc").rglob("*")) if path.is_file())
    return {str(path.relative_to(SAMPLES)): path.read_text() for path in files}


def mutants():
    for file, text in sources().items():
        for check in CHECK.finditer(text):
            line = text.count("\n", 0, check.start()) + 1
            for position, argument in enumerate(check[2].split(",")):
                # The last name is the tensor's, inside a marker too.
                yield Mutant(file, line, position, re.findall(r"\w+", argument)[-1])


def without_argument(position, check):
    """Keeps the number of lines."""
    kept = [each for index, each in enumerate(check[2].split(",")) if index != position]
    statement = f"{check[1]}({','.join(kept)});" if kept else ""
    return statement + "\n" * (check[0].count("\n") - statement.count("\n"))


@pytest.fixture(scope="module")
def lint(tmp_path_factory):
    """Each op has its own check, so one run can take the same position out of all of them."""
    if "LINTER" not in os.environ:
        pytest.skip("it needs LINTER, REAL_TORCH_ROOT and REAL_CUDA_ROOT, which CTest sets")
    project = copy_sources(tmp_path_factory.mktemp("mutants"))
    command = [os.environ["LINTER"], "check", "--strict", "--format", "json"]
    command += ["--torch-root", os.environ["REAL_TORCH_ROOT"]]
    command += ["--cuda-root", os.environ["REAL_CUDA_ROOT"]]
    command += ["--cache-dir", tmp_path_factory.mktemp("cache")]

    @functools.cache
    def run(position):
        for file, text in sources().items():
            (project / file).write_text(
                CHECK.sub(functools.partial(without_argument, position), text)
            )
        linter = subprocess.run(command, cwd=project, capture_output=True, text=True)
        assert linter.returncode in (0, 1), linter.stderr + linter.stdout
        return linter.returncode, json.loads(linter.stdout)

    return run


def enclosing_op(report, mutant):
    above = [op for op in report["ops"] if op["file"] == mutant.file and op["line"] <= mutant.line]
    return max(above, key=lambda op: op["line"])


def test_every_op_is_verified_and_has_a_check(lint):
    status, report = lint(None)
    assert (status, report["findings"]) == (0, [])
    assert {op["status"] for op in report["ops"]} == {"verified"}
    mutated = {enclosing_op(report, mutant)["id"] for mutant in mutants()}
    assert mutated == {op["id"] for op in report["ops"]}


def test_the_device_work_of_every_cuda_op_is_seen(lint):
    _, report = lint(None)
    seen = {op["function"]: op["device_work"] for op in report["ops"]}
    assert seen == {function: function.endswith("_cuda") for function in seen}


@pytest.mark.parametrize("mutant", list(mutants()), ids=lambda m: f"{m.file}:{m.line}-{m.tensor}")
def test_a_missing_argument_is_caught(lint, mutant):
    status, report = lint(mutant.position)
    op = enclosing_op(report, mutant)
    assert (status, op["status"]) == (1, "violated")
    blamed = {
        tensor
        for finding in report["findings"]
        if finding["rule"] in ("incomplete-check", "pack-check")
        for affected in finding["ops"]
        if affected["id"] == op["id"]
        for tensor in affected["tensors"]
    }
    assert blamed == {mutant.tensor}
