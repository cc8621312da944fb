import pytest
from running import nvcc


@pytest.fixture(scope="session")
def scenes(tmp_path_factory):
    """A program that plays the scene which its argument names."""
    return nvcc("scenes.cu", tmp_path_factory.mktemp("scenes") / "scenes", "-lcublas")


@pytest.fixture(scope="session")
def launchers(tmp_path_factory):
    """A library of launches without any check, for ctypes."""
    output = tmp_path_factory.mktemp("launchers") / "launchers.so"
    return nvcc("launchers.cu", output, "-shared", "-Xcompiler=-fPIC")
