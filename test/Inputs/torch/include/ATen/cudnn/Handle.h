// The cuDNN handle of the current device.
#pragma once
#include <cudnn.h>

namespace at::native {
cudnnHandle_t getCudnnHandle();
} // namespace at::native
