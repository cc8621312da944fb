#pragma once
#include <samedev/torch.h>

#define CHECK_INPUTS(x, bias) SAMEDEV_CHECK(x, bias)
