"""The GitHub action: linted, and its steps run one after the other."""

import json
import os
import shutil
from pathlib import Path

import pytest
import samples
import yaml
from machine import SOURCES, Machine
from runner import Runner
from samples import FORGOTTEN

ACTION = yaml.safe_load((SOURCES / "action.yml").read_text())
STANDINS = {"torch-version": samples.TORCH_VERSION, "cuda-version": samples.CUDA_VERSION}


@pytest.fixture(scope="module")
def runner(
    builder: Machine,
    repository: Path,
    standin_wheels: Path,
    tmp_path_factory: pytest.TempPathFactory,
) -> Runner:
    """Its first job has built the wheel and downloaded the headers."""
    folder = tmp_path_factory.mktemp("runner")
    action = shutil.copytree(repository, folder / "action", ignore=shutil.ignore_patterns(".git"))
    links = f"{standin_wheels} {builder.variables.get('PIP_FIND_LINKS', '')}"
    runner = Runner(builder.export(PIP_FIND_LINKS=links), action, folder)
    workspace = shutil.copytree(samples.INPUTS / "extension", folder / "workspace")
    job = runner.run(workspace, "first", STANDINS)
    assert job.status == 0, job.log
    assert {"Build samedev's wheel", "Download the headers"} <= set(job.steps)
    shutil.rmtree(action / "build")
    return runner


def test_passes_actionlint(user: Machine, tmp_path: Path) -> None:
    actionlint = shutil.which(os.environ.get("ACTIONLINT") or "actionlint")
    if not actionlint:
        pytest.skip("it needs actionlint")
    user.cd(SOURCES).run(actionlint, *SOURCES.glob(".github/workflows/*.yml"))

    # actionlint reads an action's inputs and outputs, and reads steps only in a workflow.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    outputs = {name: declared["value"] for name, declared in ACTION["outputs"].items()}
    job = {"runs-on": "ubuntu-24.04", "outputs": outputs, "steps": ACTION["runs"]["steps"]}
    workflow = tmp_path / "steps.yml"
    workflow.write_text(
        yaml.dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"a": job}})
    )
    user.run(actionlint, workflow)


def test_splices_nothing_into_a_script() -> None:
    scripts = [step["run"] for step in ACTION["runs"]["steps"] if "run" in step]
    assert scripts
    assert not [script for script in scripts if "${{" in script]


def test_findings_fail_it_after_they_are_saved_and_uploaded(runner: Runner, user: Machine) -> None:
    samples.forget_bias(user.folder)
    inputs = STANDINS | {"upload-sarif": "true", "args": "--verbose"}
    job = runner.run(user.folder, "faulty", inputs)
    assert (job.status, job.outputs["status"]) == (1, "1"), job.log
    assert not {"Build samedev's wheel", "Download the headers"} & set(job.steps)
    assert "::error file=op.cpp," in job.log
    assert "incomplete-check" in job.summary
    (upload,) = job.uploads
    (result,) = json.loads(upload)["runs"][0]["results"]
    assert FORGOTTEN in result["message"]["text"]
    assert "parsed launch.cu" in job.log

    shutil.copy(samples.INPUTS / "extension/check.h", user.folder)
    job = runner.run(user.folder, "mended", inputs)
    assert job.status == 0, job.log
    assert "parsed op.cpp" in job.log
    assert "parsed launch.cu" not in job.log


def test_a_baseline_lets_old_findings_pass(runner: Runner, user: Machine) -> None:
    unchecked = STANDINS | {"args": "-- -DUNCHECKED"}
    runner.run(user.folder, "a", STANDINS | {"args": "--write-baseline 'old ones' -- -DUNCHECKED"})
    job = runner.run(user.folder, "b", unchecked | {"baseline": "old ones"})
    assert job.status == 0, job.log
    job = runner.run(user.folder, "c", unchecked | {"baseline": "old ones", "strict": "true"})
    assert job.status == 1, job.log
    assert "pack-check" in job.log


def test_inputs_stay_text(runner: Runner, user: Machine) -> None:
    odd = "-a b; $(touch ran)"
    (user.folder / odd).mkdir()
    for name in ("op.cpp", "check.h"):
        (user.folder / name).rename(user.folder / odd / name)
    inputs = {"paths": f"{odd}\n\nlaunch.cu\n", "args": "-- '-DODD=$(touch ran)' -DEVEN=`touch`"}
    job = runner.run(user.folder, "odd", STANDINS | inputs)
    assert job.status == 0, job.log
    assert samples.VERIFIED in job.log
    assert not (user.folder / "ran").exists()


def test_can_use_the_jobs_own_headers(runner: Runner, user: Machine) -> None:
    roots = f"--torch-root '{samples.TORCH}' --cuda-root '{samples.CUDA}'"
    job = runner.run(user.folder, "own", {"torch-version": "", "cuda-version": "", "args": roots})
    assert job.status == 0, job.log
    assert not [step for step in job.steps if "headers" in step]


def test_a_run_that_cannot_start_uploads_nothing(runner: Runner, user: Machine) -> None:
    job = runner.run(user.folder, "lost", STANDINS | {"paths": "absent", "upload-sarif": "true"})
    assert (job.status, job.uploads) == (2, []), job.log


@pytest.mark.parametrize(
    ("name", "value"),
    [("strict", "yes"), ("cuda-version", "13"), ("torch-version", "2 --pre"), ("wheel", "samedev")],
)
def test_refuses_a_bad_input(runner: Runner, user: Machine, name: str, value: str) -> None:
    job = runner.run(user.folder, "bad", {name: value})
    assert (job.status, len(job.steps)) == (2, 1)
    assert f"::error::samedev: the input '{name}' must be" in job.log
