// Stands in for a header that PyTorch has removed, and old extensions include.

#pragma once

#include <ATen/ATen.h>
#include <THC/THCGeneral.h>
