"""Tests an op on the GPUs of `samedev simulate`."""

from samedev.testing._check import DeviceCheckError, check_devices
from samedev.testing._simulator import is_simulated

__all__ = ["DeviceCheckError", "check_devices", "is_simulated"]
