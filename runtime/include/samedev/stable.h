// The macros of <samedev/torch.h>, on PyTorch's stable ABI alone. A failure
// throws samedev::Error.

#pragma once

#include <samedev/detail/check_errors.h>
#include <samedev/detail/check_macros.h>
#include <torch/csrc/stable/accelerator.h>
#include <torch/csrc/stable/tensor.h>

namespace samedev::detail {

struct StableFramework : PlainErrors {
  using Guard = torch::stable::accelerator::DeviceGuard;

  static Guard guard(DeviceKey on) {
    return Guard(on.index());
  }
};

} // namespace samedev::detail

#ifndef SAMEDEV_DETAIL_HAS_ATEN
#undef SAMEDEV_DETAIL_FRAMEWORK
#define SAMEDEV_DETAIL_FRAMEWORK ::samedev::detail::StableFramework
#endif
