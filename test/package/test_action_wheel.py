"""The GitHub action with a wheel that is already built: from a file, a URL, or its own release."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
import samples
from machine import Machine
from runner import Runner
from samples import FORGOTTEN, VERIFIED

OWN_HEADERS = {
    "torch-version": "",
    "cuda-version": "",
    "args": f"--torch-root '{samples.TORCH}' --cuda-root '{samples.CUDA}'",
}
BUILD = "Build samedev's wheel"


@pytest.fixture
def served(tmp_path: Path) -> Path:
    (tmp_path / "served").mkdir()
    return tmp_path / "served"


@pytest.fixture
def server(served: Path) -> Iterator[str]:
    """The URL of that folder."""
    handler = partial(SimpleHTTPRequestHandler, directory=str(served))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as http:
        Thread(target=http.serve_forever).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


@pytest.fixture
def runner(
    user: Machine, repository: Path, server: str, standin_wheels: Path, tmp_path: Path
) -> Runner:
    """Its GitHub is the server, and a build from source fails at once."""
    action = shutil.copytree(repository, tmp_path / "action", ignore=shutil.ignore_patterns(".git"))
    (action / "dev").write_text("exit 1\n")
    machine = user.export(
        GITHUB_SERVER_URL=server, PIP_FIND_LINKS=standin_wheels, no_proxy="127.0.0.1"
    )
    return Runner(machine, action, tmp_path)


def test_takes_a_file(runner: Runner, user: Machine, wheel: Path) -> None:
    (user.folder / "my wheels").mkdir()
    shutil.copy(wheel, user.folder / "my wheels")
    samples.forget_bias(user.folder)
    inputs = {"torch-version": samples.TORCH_VERSION, "cuda-version": samples.CUDA_VERSION}
    job = runner.run(user.folder, "a", inputs | {"wheel": "my wheels/samedev-*.whl"})
    assert (job.status, job.outputs["status"]) == (1, "1"), job.log
    assert FORGOTTEN in job.log


def test_takes_a_url_unless_its_hash_is_wrong(
    runner: Runner, user: Machine, wheel: Path, served: Path, server: str
) -> None:
    shutil.copy(wheel, served)
    url = f"{server}/{wheel.name}#sha256="
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    job = runner.run(user.folder, "a", OWN_HEADERS | {"wheel": url + digest})
    assert job.status == 0, job.log
    assert VERIFIED in job.log

    job = runner.run(user.folder, "b", OWN_HEADERS | {"wheel": url + "0" * 64})
    assert (job.status, job.steps[-1]) == (2, "Fetch a built wheel"), job.log


def test_refuses_a_wheel_that_is_missing_ambiguous_or_for_another_system(
    runner: Runner, user: Machine, wheel: Path
) -> None:
    def refusal() -> str:
        job = runner.run(user.folder, "a", OWN_HEADERS | {"wheel": "samedev-*.whl"})
        assert (job.status, job.steps[-1]) == (2, "Fetch a built wheel"), job.log
        return job.log

    assert "must match one file, not 0" in refusal()
    shutil.copy(wheel, user.folder / f"{wheel.name.rpartition('-')[0]}-win_amd64.whl")
    assert "not a supported wheel on this platform" in refusal()
    shutil.copy(wheel, user.folder)
    assert "must match one file, not 2" in refusal()


def test_takes_the_wheel_of_a_release_only_at_its_tag(
    runner: Runner, user: Machine, wheel: Path, served: Path
) -> None:
    version = wheel.name.split("-")[1]
    job = runner.run(user.folder, "a", OWN_HEADERS, ref=f"v{version}")
    assert job.steps[-1] == BUILD, job.log
    assert "::notice::samedev: cannot use" in job.log

    name = f"samedev-{version}-py3-none-manylinux_2_28_{os.uname().machine}.whl"
    for ref in (f"v{version}", "main"):
        release = served / "owner/samedev/releases/download" / ref
        release.mkdir(parents=True)
        shutil.copy(wheel, release / name)
    job = runner.run(user.folder, "b", OWN_HEADERS, ref=f"v{version}")
    assert job.status == 0, job.log
    assert VERIFIED in job.log
    assert runner.run(user.folder, "c", OWN_HEADERS, ref="main").steps[-1] == BUILD
