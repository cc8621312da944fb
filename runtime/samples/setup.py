"""Builds the sample ops: pip install --no-build-isolation --verbose ."""

import os
import sys
from pathlib import Path

import torch
from setuptools import setup
from torch.utils.cpp_extension import CUDA_HOME, BuildExtension, CppExtension, CUDAExtension

HERE = Path(__file__).resolve().parent


def samedev_headers() -> str:
    try:
        from samedev import get_include
    except ImportError:
        return str(HERE.parent / "include")
    return get_include()


def files(*patterns: str) -> list[str]:
    return sorted(str(path.relative_to(HERE)) for each in patterns for path in HERE.glob(each))


sources = files("csrc/*.cpp", "csrc/cpu/*.cpp")
libraries = []

if CUDA_HOME and Path(CUDA_HOME, "bin", "nvcc").exists():
    extension = CUDAExtension
    sources += files("csrc/cuda/*.cpp", "csrc/cuda/*.cu")
    libraries += ["cublas", "cusparse"]
    if not torch.cuda.is_available():
        # PyTorch would ask the GPUs what to compile for. Any newer GPU can run this PTX.
        os.environ.setdefault("TORCH_CUDA_ARCH_LIST", "7.5+PTX")
else:
    extension = CppExtension
    print("Building the CPU ops only: CUDA needs nvcc and a PyTorch with CUDA.", file=sys.stderr)

setup(
    name="samedev-samples",
    version="0.1.0",
    packages=["samedev_samples"],
    install_requires=["torch"],
    ext_modules=[
        extension(
            "samedev_samples._ops",
            sources,
            depends=files("csrc/**/*.h"),
            include_dirs=[samedev_headers()],
            libraries=libraries,
            # Without this, some of ATen's headers declare every operator that there is.
            define_macros=[("AT_PER_OPERATOR_HEADERS", None)],
            extra_compile_args={"cxx": ["-O2", "-g0"], "nvcc": ["-O2"]},
            # The ops reach Python through the dispatcher, and so need no libtorch_python.
            py_limited_api=True,
        )
    ],
    cmdclass={"build_ext": BuildExtension},
)
