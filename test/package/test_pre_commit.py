"""The hooks, run by git through the real pre-commit."""

import re
import sys
from pathlib import Path
from typing import Any

import pytest
import samples
import yaml
from machine import SOURCES, Machine
from samples import FORGOTTEN, VERIFIED


def commit(user: Machine, status: int) -> str:
    """Commits every change, and drops it again if that is refused."""
    user.run("git", "add", "--all")
    output = user.run("git", "commit", "--no-gpg-sign", "--message", "Change", status=status)
    user.run("git", "reset", "--hard")
    return output


def documented_hook(wheel: Path) -> dict[str, Any]:
    """The manual's example of a hook that installs a built wheel."""
    page = (SOURCES / "docs/integrations.md").read_text()
    (example,) = re.findall(r"```yaml\n(repos:\n  - repo: local\n.*?)```", page, re.DOTALL)
    source: dict[str, Any] = yaml.safe_load(re.sub(r"/\S*\.whl", str(wheel), example))["repos"][0]
    return source


@pytest.mark.parametrize("hook", ["samedev", "samedev-system", "wheel"])
def test_each_commit_gets_the_whole_verdict(
    hook: str,
    builder: Machine,
    user: Machine,
    repository: Path,
    wheel: Path,
    venv: Path,
    tmp_path: Path,
) -> None:
    user.commit_all()
    revision = builder.cd(repository).run("git", "rev-parse", "HEAD").strip()
    source: dict[str, Any] = {"repo": str(repository), "rev": revision, "hooks": [{"id": hook}]}
    if hook == "wheel":
        source = documented_hook(wheel)
    source["hooks"][0] |= {"verbose": True, "args": ["--cuda-root", str(samples.CUDA)]}
    (user.folder / ".pre-commit-config.yaml").write_text(yaml.dump({"repos": [source]}))
    home = tmp_path / "pre-commit"
    installer = builder.cd(user.folder).export(PRE_COMMIT_HOME=home)
    installer.run(sys.executable, "-m", "pre_commit", "install", "--install-hooks")

    # PyTorch is only in the user's environment, and samedev only if the hook does not bring it.
    if hook != "samedev-system":
        venv = tmp_path / "venv"
        samples.add_torch(user.make_venv(venv))
    user = user.activate(venv).export(PRE_COMMIT_HOME=home)
    assert VERIFIED in commit(user, status=0)

    samples.forget_bias(user.folder)
    assert FORGOTTEN in commit(user, status=1)

    (user.folder / "samedev.toml").write_text('flags = ["-DUNCHECKED"]\n')
    assert "[samedev-missing-check]" in commit(user, status=1)

    (user.folder / "launch.cu").unlink()
    assert "[samedev-unverified-op]" in commit(user, status=1)
