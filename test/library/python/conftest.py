import os

import pytest
from extension import Extension, Gpus


@pytest.fixture(scope="session")
def library():
    """The extension on the double."""
    return Extension(os.environ["EXCHANGE_ON_DOUBLE"])


@pytest.fixture
def gpus():
    machine = Gpus(os.environ["EXCHANGE_ON_DOUBLE"])
    yield machine
    assert machine.current() == 0
    assert machine.runtime.double_live_events() == 0
