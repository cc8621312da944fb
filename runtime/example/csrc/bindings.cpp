// Exposes the example's ops to Python.

#include <torch/extension.h>

#include "ops.h"

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("affine", &affine);
  m.def("blend", &blend);
}
