// The C++ front end and pybind11.
#pragma once
#include <pybind11/pybind11.h>
#include <torch/csrc/api/include/torch/all.h>

namespace py = pybind11;
