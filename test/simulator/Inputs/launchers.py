"""launchers.cu, on tensors."""

import ctypes
import os

import torch

library = ctypes.CDLL(os.environ["LAUNCHERS"])
runtime = ctypes.CDLL(None)


def pointer(tensor):
    return ctypes.c_void_p(tensor.data_ptr())


def launch(input, bias, stream=None, function=library.add):
    """Without a stream, it asks as `c10::cuda::getCurrentCUDAStream()` does."""
    handle = torch._C._cuda_getCurrentRawStream(-1) if stream is None else stream
    function(pointer(input), pointer(bias), ctypes.c_void_p(handle))  # launch
