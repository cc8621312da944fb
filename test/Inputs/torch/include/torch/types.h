// The tensor types of the C++ front end.
#pragma once
#include <torch/csrc/api/include/torch/all.h>
