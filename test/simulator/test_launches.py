"""What the simulator makes of programs that use CUDA without PyTorch."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from running import CUDART, LINTER, nvcc, simulate

OTHER_GPU = "reads another GPU's memory"


@pytest.mark.parametrize(
    "scene",
    ["right", "null", "guard", "pinned-and-managed", "stale-struct", "empty-grid", "answers"],
)
def test_right_launches_pass(scenes, scene):
    run = simulate(scenes, scene)
    assert run.status == 0
    assert re.fullmatch(r"[12] launch(es)? on 2 simulated GPUs: 0 faults\n", run.report)


@pytest.mark.parametrize(
    ("scene", "error", "note"),
    [
        ("no-guard", f"kernel 'copy' {OTHER_GPU}", "cuda:0, and parameter 1 points to cuda:1"),
        ("other-gpu", f"kernel 'copy' {OTHER_GPU}", "cuda:0, and parameter 2 points to cuda:1"),
        ("freed", f"kernel 'copy' {OTHER_GPU}", "parameter 1 points to cuda:1"),
        ("thread", f"kernel 'copy' {OTHER_GPU}", "it runs on cuda:0"),
        ("symbol", f"kernel 'copy' {OTHER_GPU}", "cuda:1, and parameter 1 points to cuda:0"),
        ("struct", f"kernel 'copy_pair' {OTHER_GPU}", "cuda:1, unless that is a struct's padding"),
        ("host", "kernel 'copy' reads host memory", "parameter 1 points to the CPU"),
        ("stream", "kernel 'copy' gets another GPU's stream", "the stream belongs to cuda:1"),
        ("launch-ex", "kernel 'copy_pair' gets another GPU's stream", "belongs to cuda:1"),
        ("memset", f"'cudaMemsetAsync' {OTHER_GPU}", "points to cuda:1"),
        ("event", "'cudaEventRecord' gets another GPU's stream", "the event belongs to cuda:0"),
        ("blas-handle", "'cublasSscal_v2' gets another GPU's handle", "belongs to cuda:0"),
        ("host-read", "host code reads a GPU's memory", "the memory is on cuda:1"),
    ],
)
def test_a_fault_is_reported(scenes, scene, error, note):
    run = simulate(scenes, scene)
    assert (run.status, run.lines("error")) == (1, [error])
    assert note in run.lines("note")[0]
    assert "the command" not in run.report


def test_every_operand_of_cublas_is_judged(scenes):
    operands = {
        "Sscal_v2": 2,
        **dict.fromkeys(["Saxpy_v2", "Sdot_v2", "DotEx", "Strsm_v2_64"], 3),
        **dict.fromkeys(["Sgemv_v2", "Sgeam", "Sgemm_v2", "SgemmEx", "GemmEx"], 5),
        **dict.fromkeys(["SgemmStridedBatched", "GemmStridedBatchedEx"], 5),
    }
    assert set(simulate(scenes, "blas-operands").lines("error")) == {
        f"'cublas{name}' {OTHER_GPU} ({count} times)" for name, count in operands.items()
    }


@pytest.mark.parametrize(
    "options",
    [
        ["-gencode=arch=compute_90,code=sm_90", "--compress-mode=none", "-rdc=true"],
        ["-gencode=arch=compute_120,code=sm_120", "-Xfatbin=-compress-all", "--compress-mode=size"],
        [
            "-gencode=arch=compute_75,code=compute_75",
            "--compress-mode=speed",
            "-default-stream=per-thread",
        ],
    ],
    ids=["linked-cubin", "zstd-cubin", "lz4-ptx"],
)
def test_parameters_are_read_from_each_form_of_code(tmp_path, options):
    run = simulate(nvcc("parameters.cu", tmp_path / "program", *options))
    assert run.lines("error") == [f"kernel 'plain' {OTHER_GPU}", f"kernel 'large' {OTHER_GPU}"]
    assert re.findall(r"parameter \d", run.report) == ["parameter 5", "parameter 2"]
    assert run.summary == "3 launches on 2 simulated GPUs: 2 faults"


def test_each_call_that_is_not_simulated_is_named(scenes):
    run = simulate(scenes, "unsimulated")
    names = ["cudaMemset2D", "cudaDeviceReset", "cuMemsetD8", "cublasSswap_v2"]
    assert (run.status, run.lines("warning")) == (2, [f"'{n}' is not simulated" for n in names])


def test_a_static_runtime_is_named_beside_right_launches(scenes, tmp_path):
    hidden = nvcc("parameters.cu", tmp_path / "hidden", cudart="static")
    run = simulate("sh", "-c", f"{scenes} right && {hidden}")
    assert run.status == 2
    assert "'hidden' has a CUDA runtime of its own" in run.lines("warning")[0]


def test_no_function_of_the_real_runtime_is_left_to_it():
    def functions(library):
        table = subprocess.check_output(["nm", "-D", "--defined-only", library], text=True)
        return set(re.findall(r" [TW] (\w+)", table))

    ours = functions(Path(LINTER).parents[1] / "lib/samedev/simulator/libcuda.so.1")
    real = functions(CUDART)
    assert "cudaMalloc" in real
    assert real - ours == set()
    assert [name for name in ours if not re.match("cu|__cuda|samedev_", name)] == []


def test_the_librarys_gpu_tests_that_need_no_kernel_pass():
    tests = "--gtest_filter=OnGpu.TheGuard*:OnGpu.APointer*"
    run = simulate(os.environ["LIBRARY_GPU_TESTS"], tests, devices=4)
    assert "[  PASSED  ] 2 tests" in run.output
    assert run.summary == "0 launches on 4 simulated GPUs: 0 faults"
