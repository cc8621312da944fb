// Stands in for a header that PyTorch means to remove.

#pragma once

#if __has_include(<ATen/cuda/Atomic.cuh>)
#include <ATen/cuda/Atomic.cuh>
#endif
