// With this, a header of ATen's is an error.
#define TORCH_TARGET_VERSION 0x0209000000000000

#include "stable_ops.h"

#include <samedev/torch.h>

#include <optional>

namespace samedev::test {

using torch::stable::Tensor;

void stable_check(AtenTensorHandle x, AtenTensorHandle scale) {
  const Tensor input(x);
  const std::optional<Tensor> alpha(scale);
  SAMEDEV_CHECK(input, allow_cpu_scalar(alpha));
}

void stable_guard(AtenTensorHandle x, const std::function<void()>& launch) {
  const Tensor input(x);
  SAMEDEV_GUARD(input);
  launch();
}

} // namespace samedev::test
