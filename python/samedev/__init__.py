"""Tells a build where samedev's headers, CMake package and program are."""

import os

__all__ = ["get_cmake_dir", "get_executable", "get_include"]

_PREFIX = os.path.dirname(os.path.abspath(__file__))


def get_include() -> str:
    """Returns the folder that holds `samedev/torch.h`, for an extension's `include_dirs`."""
    return os.path.join(_PREFIX, "include")


def get_cmake_dir() -> str:
    """Returns the folder that holds `samedevConfig.cmake`, for CMake's `samedev_DIR`."""
    return os.path.join(_PREFIX, "lib", "cmake", "samedev")


def get_executable() -> str:
    """Returns the path of the linter itself, which runs without Python."""
    return os.path.join(_PREFIX, "bin", "samedev")
