"""What the package tests share: a copy of the sources, and one wheel that was built from it."""

import shutil
import sys
from pathlib import Path

import pytest
import samples
from machine import RELEASE_WHEEL, SOURCES, Machine


@pytest.fixture(scope="session")
def builder(tmp_path_factory: pytest.TempPathFactory) -> Machine:
    """Its builds have the preset's flags and relative paths, so ccache has their objects."""
    missing = [name for name in ("git", "cmake", "ninja", "ccache") if not shutil.which(name)]
    if missing or not (SOURCES / ".git").exists():
        pytest.skip(f"it needs {', '.join(missing) or 'a git checkout'}")
    return Machine.at(tmp_path_factory.mktemp("builder")).export(
        CCACHE_BASEDIR=tmp_path_factory.getbasetemp(),
        TMPDIR=tmp_path_factory.mktemp("pip"),
        SKBUILD_BUILD_DIR="build",
        CMAKE_ARGS="-DSAMEDEV_WERROR=ON",
    )


@pytest.fixture(scope="session")
def repository(builder: Machine, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The working tree as one commit. Nothing is built in it."""
    folder = tmp_path_factory.mktemp("repository")
    listing = builder.cd(SOURCES).run("git", "ls-files", "-zco", "--exclude-standard")
    for name in listing.split("\0"):
        if (SOURCES / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(SOURCES / name, folder / name)
    builder.cd(folder).commit_all()
    return folder


@pytest.fixture(scope="session")
def built_wheel(
    builder: Machine, repository: Path, tmp_path_factory: pytest.TempPathFactory
) -> Path:
    """Its sources and its build tree are gone."""
    folder = tmp_path_factory.mktemp("wheel")
    checkout = shutil.copytree(repository, folder / "checkout")
    builder.cd(checkout).run(sys.executable, "-m", "pip", "wheel", ".", "--wheel-dir", folder)
    shutil.rmtree(checkout)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def wheel(request: pytest.FixtureRequest) -> Path:
    return Path(RELEASE_WHEEL or request.getfixturevalue("built_wheel"))


@pytest.fixture(scope="session")
def standin_wheels(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("standins")
    samples.write_wheels(folder)
    return folder


@pytest.fixture(scope="session")
def venv(wheel: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """It has samedev and the stand-in headers. No test changes it."""
    folder = tmp_path_factory.mktemp("venv")
    site = Machine.at(folder).make_venv(folder, [wheel])
    samples.add_torch(site)
    samples.add_cuda(site)
    return folder


@pytest.fixture
def user(tmp_path: Path) -> Machine:
    """Stands in an extension with one correct op, and has an empty cache."""
    extension = shutil.copytree(samples.INPUTS / "extension", tmp_path / "my extension")
    return Machine.at(extension).export(XDG_CACHE_HOME=tmp_path / "cache")
