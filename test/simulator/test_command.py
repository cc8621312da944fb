"""`samedev simulate`: wrong usage, the exit status, and what the command inherits."""

import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from running import LINTER, samedev, simulate


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ([], "needs a command after '--'"),
        (["--"], "needs a command after '--'"),
        (["pytest"], "needs a command after '--'"),
        (["pytest", "--", "true"], "needs a command after '--'"),
        (["--devices=0", "--", "true"], "--devices takes a count from 1 to 16"),
        (["--devices=17", "--", "true"], "--devices takes a count from 1 to 16"),
        (["--devices=two", "--", "true"], "'two' value invalid"),
        (["--", "no-such-command"], "cannot find the command 'no-such-command'"),
        (["--", ""], "cannot find the command ''"),
        (["--", "./scenes.cu"], "'./scenes.cu', which is not an executable file"),
        (["--", "/"], "'/', which is not an executable file"),
    ],
)
def test_wrong_usage(arguments, error):
    run = samedev("simulate", *arguments)
    assert run.status == 2
    assert error in run.report
    assert "simulated GPU" not in run.report


def test_a_run_without_a_launch_does_not_pass():
    run = simulate("echo", "--devices", "a b")
    assert (run.status, run.output) == (2, "--devices a b\n")
    assert run.lines("warning") == ["saw no launch but PyTorch's own, so nothing was tested"]


def test_a_command_that_fails_does_not_pass(scenes):
    run = simulate("sh", "-c", f"{scenes} right; exit 3")
    assert (run.status, run.lines("warning")) == (2, ["the command exited with status 3"])


def test_a_crash_is_the_programs_own(scenes):
    run = simulate(scenes, "crash")
    assert run.status == 2
    assert run.lines("warning") == ["the command was ended by a signal: Segmentation fault"]


def test_a_fault_outranks_a_failure_and_all_processes_count(scenes):
    run = simulate("sh", "-c", f"{scenes} host & {scenes} host; {scenes} right; wait; exit 3")
    assert (run.status, run.lines("error")) == (1, ["kernel 'copy' reads host memory (2 times)"])
    assert run.summary == "3 launches on 2 simulated GPUs: 1 fault"


def test_a_log_that_is_lost_does_not_pass(scenes):
    run = simulate("sh", "-c", f'{scenes} right; rm "$SAMEDEV_SIMULATOR_LOG"; {scenes} host')
    assert run.status == 2
    assert "the simulator cannot write its log" in run.report


def test_the_command_inherits_no_ignored_signal():
    run = simulate("sh", "-c", "kill -PIPE $$")
    assert "the command was ended by a signal: Broken pipe" in run.report


def test_ending_samedev_ends_the_command_and_leaves_no_file(scenes, tmp_path):
    script = f"{scenes} host; echo started; exec sleep 600"
    with subprocess.Popen(
        ["env", f"TMPDIR={tmp_path}", LINTER, "simulate", "--", "sh", "-c", script],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        assert process.stdout.readline() == "started\n"
        process.send_signal(signal.SIGTERM)
        assert "reads host memory" in process.stderr.read()
    assert process.returncode == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("folder", "complete", "status", "text"),
    [
        ("with space", True, 0, "1 launch on"),
        ("with:colon", True, 2, "cannot preload the simulator"),
        ("partial", False, 2, "cannot find the simulator"),
    ],
)
def test_where_it_is_installed(scenes, tmp_path, folder, complete, status, text):
    prefix = tmp_path / folder
    (prefix / "bin").mkdir(parents=True)
    if complete:
        shutil.copytree(Path(LINTER).parents[1] / "lib/samedev", prefix / "lib/samedev")
    run = simulate(scenes, "right", program=shutil.copy(LINTER, prefix / "bin"))
    assert run.status == status
    assert text in run.report
