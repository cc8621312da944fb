"""An import may end anywhere: without the GIL, under an exception, or after Python has."""

import ctypes
import os
import subprocess
import sys
import weakref
from pathlib import Path

import numpy as np
import pytest
from producers import DL_CPU, ArrayProducer, Deleter, DLPackProducer


@pytest.fixture(params=["dlpack", "array", "buffer"])
def sole_owner(request, library, gpus):
    """An import that alone keeps its source, and the list that the source's end adds to."""
    source = ArrayProducer(gpus.allocate(0)) if request.param == "array" else np.zeros(3)
    ended = []
    weakref.finalize(source, ended.append, True)
    view = library.take(source, request.param)
    del source
    assert not ended
    return view.owner, ended


def test_on_a_thread_without_the_gil(library, sole_owner):
    owner, ended = sole_owner
    library.module.release_without_gil(owner)
    assert ended


def test_while_an_exception_is_pending(library, sole_owner):
    owner, ended = sole_owner
    with pytest.raises(KeyError, match="raised before the release"):
        library.module.release_while_raising(owner)
    assert ended


def test_a_deleter_that_counts_on_the_gil(library):
    producer = DLPackProducer((DL_CPU, 0))
    producer.tensor.deleter = ctypes.cast(library.module.gil_recorder(), Deleter)
    view = library.take(producer)
    library.module.release_without_gil(view.owner)
    assert producer.tensor.flags == 1


def test_after_the_interpreter_has_shut_down():
    script = f"""
from extension import Extension
library = Extension({os.environ["EXCHANGE_ON_DOUBLE"]!r})
library.module.keep_until_exit(library.take(bytearray(8)).owner)
"""
    result = subprocess.run([sys.executable, "-B", "-c", script], cwd=Path(__file__).parent)
    assert result.returncode == 0
