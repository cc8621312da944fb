"""What the wheel holds, and that it works wherever pip puts it."""

import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
import samples
from machine import RELEASE_WHEEL, SOURCES, Machine
from samples import FORGOTTEN, VERIFIED

# What every Linux with a C++ compiler has.
SYSTEM_LIBRARY = re.compile(r"lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so|ld-linux")

from_source = pytest.mark.skipif(bool(RELEASE_WHEEL), reason="it does not use the given wheel")


def site_of(venv: Path) -> Path:
    return next(venv.glob("lib/python*/site-packages"))


def test_is_small_and_tagged_for_any_python_on_one_platform(wheel: Path) -> None:
    assert wheel.stat().st_size < 100_000_000
    # Only a wheel that auditwheel has passed may claim to run elsewhere.
    system = "manylinux_2_28" if RELEASE_WHEEL else "linux"
    assert wheel.stem.endswith(f"-py3-none-{system}_{os.uname().machine}")


def test_holds_types_and_licences_and_no_front_end(wheel: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        names = [entry.filename for entry in archive.infolist() if not entry.is_dir()]
    assert "samedev/py.typed" in names
    licences = {Path(name).stem for name in names if "/third-party/" in name}
    assert licences == {
        "gcc",
        "icu",
        "llvm",
        "llvm-support",
        "tomlplusplus",
        "tree-sitter",
        "tree-sitter-python",
        "z3",
        "zlib",
        "zstd",
    }
    assert [name for name in names if "/bin/" in name] == ["samedev/bin/samedev"]


def test_has_one_version(user: Machine, venv: Path, wheel: Path) -> None:
    version = wheel.name.split("-")[1]
    assert user.run(venv / "bin/samedev", "--version").startswith(f"samedev {version} ")
    cmake = site_of(venv) / "samedev/lib/cmake/samedev/samedevConfigVersion.cmake"
    assert f'set(PACKAGE_VERSION "{version}")' in cmake.read_text()


def test_loads_only_its_own_libraries_and_the_systems(user: Machine, venv: Path) -> None:
    package = site_of(venv) / "samedev"
    loaded = re.findall(r"(\S+) => (\S+)", user.run("ldd", package / "bin/samedev"))
    others = {
        name: Path(path).resolve() for name, path in loaded if not SYSTEM_LIBRARY.search(name)
    }
    assert others
    assert others == {name: package / "lib/samedev" / name for name in others}


def test_reads_its_own_clang_headers(user: Machine, venv: Path, tmp_path: Path) -> None:
    depfile = tmp_path / "facts.d"
    user.run(venv / "bin/samedev", "extract", "-o", tmp_path / "facts", "--depfile", depfile)
    read = depfile.read_text()
    assert f"{site_of(venv)}/samedev/lib/samedev/clang/include/stddef.h" in read
    assert not re.search(r"/usr/\S*(llvm|clang)", read)


def test_gives_verdicts_without_llvm_or_cuda(user: Machine, venv: Path) -> None:
    bare = user.without_toolchains()
    bare.run("sh", "-c", "! test -e /usr/lib/llvm-22/lib && ! test -e /usr/local/cuda/include")
    assert VERIFIED in bare.run(venv / "bin/samedev", "check", "--strict")
    samples.forget_bias(user.folder)
    assert FORGOTTEN in bare.run(venv / "bin/samedev", "check", status=1)
    assert FORGOTTEN in bare.run(venv / "bin/python", "-m", "samedev", "check", status=1)


def test_lints_real_headers_without_llvm_or_cuda(
    user: Machine, wheel: Path, tmp_path: Path
) -> None:
    torch, cuda = (Path(os.environ.get(f"REAL_{name}_ROOT", "")) for name in ("TORCH", "CUDA"))
    if not (torch / "include/ATen").is_dir() or not (cuda / "include/crt").is_dir():
        pytest.skip("it needs SAMEDEV_TORCH_ROOT and SAMEDEV_CUDA_ROOT")
    bare = user.without_toolchains()
    site = user.make_venv(tmp_path / "venv", [wheel])
    shutil.copytree(torch / "include", site / "torch/include")
    shutil.copytree(cuda / "include", site / "nvidia/cu13/include")
    example = shutil.copytree(SOURCES / "runtime/example", tmp_path / "example")
    report = bare.cd(example).run(tmp_path / "venv/bin/samedev", "check", status=1)
    assert "'mix' is left out" in report
    assert "2 ops: 1 verified, 1 violated, 0 unverified" in report


def test_the_extra_brings_cuda_headers(
    user: Machine, wheel: Path, standin_wheels: Path, tmp_path: Path
) -> None:
    bare = user.without_toolchains()
    venv = tmp_path / "venv"
    offline = user.export(PIP_NO_INDEX=1, PIP_FIND_LINKS=standin_wheels)
    offline.make_venv(venv, [wheel, "torch"])
    assert "samedev's extra 'cuda'" in bare.run(venv / "bin/samedev", "check", status=2)
    offline.run(sys.executable, "-m", "pip", "--python", venv, "install", f"{wheel}[cuda]")
    assert VERIFIED in bare.run(venv / "bin/samedev", "check")


def test_prefers_the_active_environment_to_its_own(
    user: Machine, venv: Path, tmp_path: Path
) -> None:
    site = user.make_venv(tmp_path / "active")
    command = (venv / "bin/samedev", "check", "--verbose", "--cuda-root", samples.CUDA)
    active = user.activate(tmp_path / "active")
    assert f"PyTorch headers: {site_of(venv)}/torch/include" in active.run(*command)
    samples.add_torch(site)
    assert f"PyTorch headers: {site}/torch/include" in active.run(*command)
    on_path = user.export(PATH=active.variables["PATH"])
    assert f"PyTorch headers: {site_of(venv)}/torch/include" in on_path.run(*command)


def test_prefers_whole_cuda_headers_to_those_beside_torch(
    user: Machine, venv: Path, tmp_path: Path
) -> None:
    bare = user.without_toolchains()
    site = user.make_venv(tmp_path / "active")
    samples.add_torch(site)
    samples.add_cuda(site)
    tools = shutil.copytree(site_of(venv), tmp_path / "tools")
    command = (tools / "samedev/bin/samedev", "check", "--verbose")
    active = bare.activate(tmp_path / "active")
    assert f"CUDA headers: {site}/nvidia/cu13/include" in active.run(*command)
    (tools / "nvidia/cu13/include/crt").mkdir()
    (tools / "nvidia/cu13/include/crt/host_defines.h").touch()
    assert f"CUDA headers: {tools}/nvidia/cu13/include" in active.run(*command)


def test_keeps_its_cache_when_it_moves(user: Machine, venv: Path, tmp_path: Path) -> None:
    command = ("check", "--verbose", "--cuda-root", samples.CUDA)
    first = shutil.copytree(site_of(venv), tmp_path / "first")
    assert "parsed op.cpp" in user.run(first / "samedev/bin/samedev", *command)
    second = first.rename(tmp_path / "second")
    report = user.run(second / "samedev/bin/samedev", *command)
    assert VERIFIED in report
    assert "parsed op.cpp" not in report
    assert "parsed launch.cu" not in report


def test_simulates_gpus_wherever_it_is(user: Machine, venv: Path, tmp_path: Path) -> None:
    site = shutil.copytree(site_of(venv), tmp_path / "with space")
    assert (site / "samedev/testing/__init__.py").is_file()
    script = samples.STRAY_MEMSET
    command = (site / "samedev/bin/samedev", "simulate", "--", venv / "bin/python", "-c", script)
    report = user.without_toolchains().run(*command, status=1)
    assert "<string>:6: error: 'cudaMemset' reads another GPU's memory" in report


def test_get_include_serves_a_compiler(user: Machine, venv: Path) -> None:
    code = "import samedev; print(samedev.get_include())"
    include = user.run(venv / "bin/python", "-c", code).strip()
    flags = ("-std=c++20", "-fsyntax-only", "-isystem", samples.TORCH / "include", "op.cpp")
    assert "samedev/torch.h" in user.run("c++", *flags, status=1)
    user.run("c++", "-I", include, *flags)


@from_source
def test_installs_from_git(
    builder: Machine, user: Machine, repository: Path, tmp_path: Path
) -> None:
    site = builder.make_venv(tmp_path / "venv", [f"git+{repository.as_uri()}"])
    samples.add_torch(site)
    samples.add_cuda(site)
    assert not list(Path(builder.variables["TMPDIR"]).glob("*/build"))
    assert VERIFIED in user.run(tmp_path / "venv/bin/samedev", "check")


@from_source
def test_a_build_names_the_packages_that_it_lacks(
    builder: Machine, repository: Path, tmp_path: Path
) -> None:
    checkout = shutil.copytree(repository, tmp_path / "checkout")
    # Every search then looks in an empty folder.
    rooted = [
        f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("INCLUDE", "LIBRARY", "PACKAGE")
    ]
    lacking = builder.export(CMAKE_ARGS=f"-DCMAKE_FIND_ROOT_PATH={tmp_path} {' '.join(rooted)}")
    output = lacking.run(sys.executable, "-m", "pip", "wheel", checkout, status=1)
    packages = "llvm-22-dev libclang-22-dev libtomlplusplus-dev libz3-dev zlib1g-dev libzstd-dev"
    assert f"apt-get install {packages}" in output
