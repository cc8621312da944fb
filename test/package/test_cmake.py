"""`cmake --install`, and find_package(samedev) on what it or the wheel installs."""

import shutil
import sys
from pathlib import Path

import samples
from machine import Machine
from samples import FORGOTTEN, VERIFIED


def install_and_move(builder: Machine, repository: Path, folder: Path, *options: str) -> Path:
    """Returns the prefix, which is all that is left."""
    checkout = builder.cd(shutil.copytree(repository, folder / "checkout"))
    checkout.run("cmake", "--preset", "default", "-DSAMEDEV_TESTS=OFF", *options)
    checkout.run("cmake", "--build", "--preset", "default")
    checkout.run("cmake", "--install", "build", "--prefix", folder / "installed")
    shutil.rmtree(checkout.folder)
    return (folder / "installed").rename(folder / "moved prefix")


def configure(user: Machine, *options: str, status: int = 0) -> str:
    shutil.copy(samples.INPUTS / "consumer/CMakeLists.txt", user.folder)
    roots = (f"-DTORCH_ROOT={samples.TORCH}", f"-DCUDA_ROOT={samples.CUDA}")
    return user.run("cmake", "-G", "Ninja", "-B", "build", *roots, *options, status=status)


def build(user: Machine, target: str, status: int = 0) -> str:
    return user.run("cmake", "--build", "build", "--target", target, status=status)


def check_lint_targets(user: Machine) -> None:
    build(user, "host")
    assert VERIFIED in build(user, "lint-build")
    assert VERIFIED in build(user, "lint-sources")

    # Both know the build's macros, since the database is in a usual folder.
    configure(user, "-DMACROS=UNCHECKED")
    assert "[samedev-missing-check]" in build(user, "lint-build", status=1)
    assert "[samedev-missing-check]" in build(user, "lint-sources", status=1)

    configure(user, "-DMACROS=")
    samples.forget_bias(user.folder)
    assert FORGOTTEN in build(user, "lint-sources", status=1)


def test_an_installation(builder: Machine, user: Machine, repository: Path, tmp_path: Path) -> None:
    prefix = install_and_move(builder, repository, tmp_path)
    configure(user, f"-DCMAKE_PREFIX_PATH={prefix}", "-DWANTED_COMPONENT=linter")
    check_lint_targets(user)
    assert 'requested version "99"' in configure(user, "-DWANTED_VERSION=99", status=1)

    unused = user.run(prefix / "bin/samedev", "simulate", "--", "true", status=2)
    assert "0 launches on 2 simulated GPUs" in unused

    assert "clangd version 22" in user.run(prefix / "bin/samedev-clangd", "--version")
    plugin = ("-load", prefix / "lib/libsamedev-tidy.so", "-checks=-*,samedev-*")
    assert "samedev-missing-check" in user.run("clang-tidy-22", *plugin, "-list-checks")


def test_an_installation_without_the_linter(
    builder: Machine, user: Machine, repository: Path, tmp_path: Path
) -> None:
    options = ("-DSAMEDEV_LINTER=OFF", "-DCMAKE_DISABLE_FIND_PACKAGE_LLVM=ON")
    prefix = install_and_move(builder, repository, tmp_path, *options)
    assert not (prefix / "bin").exists()
    configure(user, f"-DCMAKE_PREFIX_PATH={prefix}")
    build(user, "host")
    assert "no component 'linter'" in configure(user, "-DWANTED_COMPONENT=linter", status=1)


def test_the_wheel(user: Machine, venv: Path) -> None:
    code = "import samedev; print(samedev.get_cmake_dir())"
    configure(user, f"-Dsamedev_DIR={user.run(venv / 'bin/python', '-c', code).strip()}")
    check_lint_targets(user)


def test_the_wheel_as_a_build_requirement(user: Machine, wheel: Path) -> None:
    (user.folder / "pyproject.toml").write_text(f"""
[build-system]
requires = ["scikit-build-core", "samedev @ {wheel.as_uri()}"]
build-backend = "scikit_build_core.build"
[project]
name = "demo"
version = "1"
[tool.scikit-build]
build.targets = ["host", "lint-build"]
cmake.define = {{ TORCH_ROOT = "{samples.TORCH}", CUDA_ROOT = "{samples.CUDA}" }}
""")
    shutil.copy(samples.INPUTS / "consumer/CMakeLists.txt", user.folder)
    assert VERIFIED in user.run(sys.executable, "-m", "pip", "wheel", "--verbose", ".")
