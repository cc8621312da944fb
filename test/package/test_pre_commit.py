"""The hooks, run by git through the real pre-commit."""

import sys
from pathlib import Path

import pytest
import samples
import yaml
from machine import Machine
from samples import FORGOTTEN, VERIFIED


def commit(user: Machine, status: int) -> str:
    """Commits every change, and drops it again if that is refused."""
    user.run("git", "add", "--all")
    output = user.run("git", "commit", "--no-gpg-sign", "--message", "Change", status=status)
    user.run("git", "reset", "--hard")
    return output


@pytest.mark.parametrize("hook", ["samedev", "samedev-system"])
def test_each_commit_gets_the_whole_verdict(
    hook: str, builder: Machine, user: Machine, repository: Path, venv: Path, tmp_path: Path
) -> None:
    user.commit_all()
    revision = builder.cd(repository).run("git", "rev-parse", "HEAD").strip()
    hooks = [{"id": hook, "verbose": True, "args": ["--cuda-root", str(samples.CUDA)]}]
    (user.folder / ".pre-commit-config.yaml").write_text(
        yaml.dump({"repos": [{"repo": str(repository), "rev": revision, "hooks": hooks}]})
    )
    home = tmp_path / "pre-commit"
    installer = builder.cd(user.folder).export(PRE_COMMIT_HOME=home)
    installer.run(sys.executable, "-m", "pre_commit", "install", "--install-hooks")

    # PyTorch is only in the user's environment, and samedev only if the hook does not bring it.
    if hook == "samedev":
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
