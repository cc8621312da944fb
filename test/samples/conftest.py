"""Runs each test for every device and dtype, on the installed samples."""

import importlib
import itertools
import math
import sys
import zlib

import pytest
import torch
from installation import copy_sources, install


def pytest_addoption(parser):
    parser.addoption(
        "--installed",
        action="store_true",
        help="test the samedev_samples that Python can import, and build nothing",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "dtypes(default, cpu, cuda): the dtypes to run a test for")
    config.addinivalue_line("filterwarnings", "ignore:Sparse .*:UserWarning")


def pytest_generate_tests(metafunc):
    if "device" not in metafunc.fixturenames:
        return
    mark = metafunc.definition.get_closest_marker("dtypes")
    gpus = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    cases = []
    for device in map(torch.device, ["cpu", *(gpus or ["cuda"])]):
        absent = pytest.mark.skipif(device.type == "cuda" and not gpus, reason="there is no GPU")
        for dtype in mark.kwargs.get(device.type, mark.args[0]) if mark else [torch.float32]:
            name = f"{device}-{str(dtype).removeprefix('torch.')}"
            cases.append(pytest.param(device, dtype, id=name, marks=absent))
    metafunc.parametrize(("device", "dtype"), cases)


@pytest.fixture(scope="session")
def samples(pytestconfig, tmp_path_factory):
    if not pytestconfig.getoption("installed"):
        sys.path.insert(0, str(install(copy_sources(tmp_path_factory.mktemp("samples"))).site))
    return importlib.import_module("samedev_samples")


@pytest.fixture
def ops(samples):
    return samples.ops


@pytest.fixture(params=[False, True], ids=["contiguous", "noncontiguous"])
def noncontiguous(request):
    return request.param


@pytest.fixture
def make(request, device, dtype):
    """`make_tensor`, seeded, for the test's device, dtype and (if it asks for one) contiguity."""
    torch.manual_seed(zlib.crc32(request.node.name.encode()))
    defaults = {"device": device, "dtype": dtype}
    if "noncontiguous" in request.fixturenames:
        defaults["noncontiguous"] = request.getfixturevalue("noncontiguous")
    return lambda shape, **options: torch.testing.make_tensor(shape, **{**defaults, **options})


@pytest.fixture
def extremes(device, dtype):
    limits = torch.finfo(dtype)
    magnitudes = [0.0, limits.tiny, 1.0, limits.max, math.inf, math.nan]
    values = [math.copysign(*pair) for pair in itertools.product(magnitudes, [1, -1])]
    return torch.tensor(values, device=device, dtype=dtype)
