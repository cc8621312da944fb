// The C++ front end, without Python.
#pragma once
#include <torch/csrc/api/include/torch/types.h>
#include <torch/csrc/api/include/torch/version.h>
#include <torch/csrc/autograd/custom_function.h>
#include <torch/library.h>
