"""Builds the example extension: pip install --no-build-isolation ."""

from pathlib import Path

from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

samedev_headers = Path(__file__).resolve().parent.parent / "include"

setup(
    name="samedev-example",
    ext_modules=[
        CUDAExtension(
            "samedev_example",
            ["csrc/bindings.cpp", "csrc/ops.cu"],
            include_dirs=[str(samedev_headers)],
        )
    ],
    cmdclass={"build_ext": BuildExtension},
)
