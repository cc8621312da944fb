// All of CUB.
#pragma once
#include <cub/device/device_reduce.cuh>
