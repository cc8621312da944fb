"""What the headers compile under, and the CMake targets that bring them."""

import importlib.util
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
INCLUDE = ROOT / "runtime/include"
CUDA = Path(os.environ["CUDA_ROOT"])
CXX = os.environ["CXX"]
# Each is compiled alone, and between them they include all of the library.
HEADERS = ["python", "from_blob", "host_buffer", "dlpack", "cuda_array_interface", "stream"]
EVERYTHING = "#include <samedev/python.h>\n#include <samedev/from_blob.h>\n"
WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror"]
PATHS = [f"-I{INCLUDE}", "-isystem", CUDA / "include", "-isystem", sysconfig.get_path("include")]
DLPACK = ["-isystem", os.environ["DLPACK_INCLUDE"]]

needs_toolkit = pytest.mark.skipif(not (CUDA / "bin/nvcc").exists(), reason="there is no nvcc")


def run(*command, source=None, succeeds=True):
    result = subprocess.run(command, input=source, text=True, capture_output=True)
    output = result.stdout + result.stderr
    assert (result.returncode == 0) == succeeds, output
    return output


def parse(source, *options, compiler=CXX, succeeds=True):
    command = (compiler, "-fsyntax-only", "-Wpedantic", *WARNINGS, *PATHS, *options, "-xc++", "-")
    return run(*command, source=source, succeeds=succeeds)


@pytest.mark.parametrize("header", HEADERS)
def test_a_header_stands_alone_as_cpp17(header):
    assert parse(f"#include <samedev/{header}.h>", "-std=c++17", *DLPACK) == ""


@pytest.mark.skipif(not shutil.which("g++"), reason="there is no g++")
@pytest.mark.parametrize("options", ["-std=c++17", "-std=c++20", "-std=c++17 -DSAMEDEV_CPU_ONLY"])
def test_gcc_has_no_warning(options):
    # The extension instantiates the templates.
    source = Path(__file__).with_name("exchange.cpp").read_text() + EVERYTHING
    assert parse(source, *options.split(), *DLPACK, compiler="g++") == ""


@needs_toolkit
def test_nvcc_has_no_warning_as_cpp20(tmp_path):
    (tmp_path / "all.cu").write_text(EVERYTHING)
    flags = ("-std=c++20", "-Werror", "all-warnings", "-Xcompiler", ",".join(WARNINGS))
    files = ("-c", tmp_path / "all.cu", "-o", tmp_path / "all.o")
    assert run(CUDA / "bin/nvcc", *flags, *PATHS, *DLPACK, *files) == ""


@pytest.mark.parametrize(("macro", "included"), [("SAMEDEV_CPU_ONLY", False), ("OTHER", True)])
def test_only_the_cuda_build_includes_a_cuda_header(macro, included):
    options = ("-std=c++17", "-M", f"-D{macro}", *PATHS, *DLPACK)
    files = run(CXX, *options, "-xc++", "-", source=EVERYTHING)
    assert bool(re.search(r"/(cuda_runtime\w*|cuda|driver_types)\.h", files)) == included


def test_the_dlpack_header_of_pytorch_will_do():
    include = Path(importlib.util.find_spec("torch").origin).with_name("include")
    source = "#include <ATen/dlpack.h>\n#include <samedev/dlpack.h>"
    assert parse(source, "-std=c++17", "-isystem", include) == ""


def test_a_dlpack_header_from_before_version_1_is_refused():
    source = "#define DLPACK_DLPACK_H_\n#include <samedev/dlpack.h>"
    assert "needs DLPack 1.x" in parse(source, "-std=c++17", succeeds=False)


NO_TOOLKIT = "-DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON"


def cmake(*arguments, succeeds=True):
    return run(os.environ["CMAKE"], *arguments, succeeds=succeeds)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samedev")
    cmake("-S", ROOT, "-B", folder / "build", "-GNinja", "-DSAMEDEV_LINTER=OFF", NO_TOOLKIT)
    cmake("--install", folder / "build", "--prefix", folder / "prefix")
    return folder / "prefix"


def configure(folder, *options, succeeds=True):
    consumer = ROOT / "test/library/consumer"
    return cmake("-S", consumer, "-B", folder, "-GNinja", *options, succeeds=succeeds)


@pytest.mark.parametrize("installed", [True, False])
@pytest.mark.parametrize("build", ["cpu", pytest.param("cuda", marks=needs_toolkit)])
def test_a_cmake_target(tmp_path, prefix, build, installed):
    samedev = f"-DCMAKE_PREFIX_PATH={prefix}" if installed else f"-DSAMEDEV_SOURCES={ROOT}"
    toolkit = f"-DCUDAToolkit_ROOT={CUDA}" if build == "cuda" else NO_TOOLKIT
    configure(tmp_path, f"-DBUILD={build}", samedev, toolkit)
    cmake("--build", tmp_path)
    expected = "SAMEDEV_CPU_ONLY" if build == "cpu" else r"is cuda:0|\(cudaError"
    assert re.search(expected, run(tmp_path / "consumer"))


def test_the_cuda_component_without_a_toolkit(tmp_path, prefix):
    options = ("-DBUILD=cuda", f"-DCMAKE_PREFIX_PATH={prefix}", NO_TOOLKIT)
    assert "'cuda' needs the CUDA Toolkit" in configure(tmp_path, *options, succeeds=False)
