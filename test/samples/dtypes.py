"""Lists of dtypes, and the mark that runs a test for each."""

import pytest
import torch

INTEGRAL = [torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64]
HALVES = [torch.float16, torch.bfloat16]
FLOATING = [torch.float32, torch.float64]
COMPLEX = [torch.complex64, torch.complex128]
REAL = INTEGRAL + HALVES + FLOATING
NUMBERS = REAL + COMPLEX


def dtypes(default, **by_device_type):
    """`cpu=` or `cuda=` replaces the list for that type of device."""
    return pytest.mark.dtypes(default, **by_device_type)
