// The macros where ATen's headers are an error.
#define TORCH_TARGET_VERSION 0x0209000000000000
#include <samedev/torch.h>

#include <vector>

static void launch(
    const torch::stable::Tensor& a,
    const std::vector<torch::stable::Tensor>& b) {
  SAMEDEV_GUARD(a, samedev::allow_empty(b));
}

void op() {
  launch({}, {});
}
