"""Defines the lit suite: which files are tests, and what their RUN lines can use."""

import atexit
import importlib.util
import os
import shlex
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path

import lit.formats

tests = Path(__file__).resolve().parent
torch_standin = tests / "Inputs" / "torch"
cuda_standin = tests / "Inputs" / "cuda"
hip_standin = tests / "Inputs" / "hip"
runtime = tests.parent / "runtime"
rules = "missing-check,incomplete-check,missing-guard,unverified-op"

config.name = "samedev"
config.test_format = lit.formats.ShTest()
config.test_source_root = str(tests)
config.suffixes = [".cu", ".cpp", ".hip", ".test"]
config.excludes = ["Inputs", "unit"]

# The interpreter's folder comes before any version manager's shim, which is slow to start.
config.environment["PATH"] = os.pathsep.join(
    [config.llvm_tools, str(Path(sys.executable).parent), config.environment["PATH"]]
)

# Each run of the suite starts with an empty cache, and leaves the user's alone.
cache_home = tempfile.TemporaryDirectory(prefix="samedev-lit-")
atexit.register(cache_home.cleanup)
config.environment["XDG_CACHE_HOME"] = cache_home.name
config.environment["CMAKE_GENERATOR"] = config.generator


def command(*words: object) -> str:
    return shlex.join(map(str, words))


def script(name: str) -> str:
    return command(sys.executable, tests / "support" / name)


def roots(torch: object, cuda: object) -> str:
    return command("--torch-root", torch, "--cuda-root", cuda)


# A substitution may use those that follow it.
config.substitutions += [
    ("%lint_all", "%verdicts %samedev check %standins"),
    ("%lint", "%verdicts %samedev check %standins %rules"),
    ("%rules", f"--select {rules}"),
    ("%strict_rules", f"--strict --select {rules},pack-check"),
    ("%check_verdicts", script("check_verdicts.py")),
    ("%check_model_rows", script("check_model_rows.py")),
    ("%check_rule_pages", script("check_rule_pages.py")),
    ("%check_page_commands", script("check_page_commands.py")),
    ("%verdicts", script("verdicts.py")),
    ("%findings", script("findings.py")),
    ("%exit", script("expect_exit.py")),
    ("%samedev", command(config.samedev)),
    ("%standins", roots(torch_standin, cuda_standin)),
    ("%torch_standin", command(torch_standin)),
    ("%cuda_standin", command(cuda_standin)),
    ("%hip_standin", command(hip_standin)),
    ("%runtime", command(runtime)),
    ("%python", command(sys.executable)),
    ("%cxx", command(config.cxx)),
    ("%cmake", command(config.cmake)),
]

if config.sanitize:
    config.available_features.add("sanitizers")

if config.front_ends:
    config.available_features.add("front-ends")
    config.substitutions += [
        ("%clangd", command(Path(config.build, "bin", "samedev-clangd"))),
        ("%plugin", command(Path(config.build, "lib", "libsamedev-tidy.so"))),
    ]

if clang_tidy := shutil.which("clang-tidy", path=config.llvm_tools):
    config.available_features.add("clang-tidy")
    config.substitutions.append(("%clang_tidy", command(clang_tidy)))

if chromium := shutil.which("chromium"):
    config.available_features.add("chromium")
    config.substitutions.append(("%chromium", command(chromium)))

if importlib.util.find_spec("jsonschema"):
    config.available_features.add("jsonschema")

config.available_features.update(filter(shutil.which, ("g++", "nvcc")))

if config.old_torch_root and Path(config.old_torch_root).is_dir():
    config.available_features.add("old-torch")
    config.substitutions.append(("%old_torch_root", command(config.old_torch_root)))

if any(Path(root, "include/hip/hip_runtime.h").exists() for root in ("/opt/rocm", "/usr")):
    config.available_features.add("installed-hip")

for package, root in (("tvm_ffi", config.tvm_ffi_root), ("nanobind", config.nanobind_root)):
    if root and Path(root).is_dir():
        config.available_features.add("real-" + package.replace("_", "-"))
        config.substitutions.append(("%" + package, command(Path(root, "include"))))

if Path(config.torch_root).is_dir() and Path(config.cuda_root).is_dir():
    config.available_features.add("real-headers")
    config.substitutions.append(("%real", roots(config.torch_root, config.cuda_root)))
    config.substitutions.append(("%torch_root", command(config.torch_root)))
    config.substitutions.append(("%cuda_root", command(config.cuda_root)))
    audit = Path(config.samedev).with_name("samedev-model-audit")
    config.substitutions.append(("%model_audit", command(audit, Path(config.llvm_tools, "clang"))))
    config.substitutions.append(("%py_include", command(sysconfig.get_path("include"))))
    # The toolkit has kept CCCL in a folder of its own since version 13.
    if Path(config.cuda_root, "include", "cccl").is_dir():
        config.available_features.add("cuda-13")
    # NVIDIA ships cuDNN apart from the toolkit.
    if Path(config.cuda_root, "include", "cudnn.h").exists():
        config.available_features.add("real-cudnn")

# The build folder may lie in samedev's own tree, whose style would apply to the tests' fixes.
Path(config.test_exec_root, ".clang-format").write_text("DisableFormat: true\n")
