// The macros of <samedev/torch.h>, without PyTorch: for DLPack's tensors, views
// and types of your own. A failure throws samedev::Error.

#pragma once

#include <samedev/detail/check_errors.h>
#include <samedev/detail/check_macros.h>
#include <samedev/device_guard.h>

namespace samedev::detail {

// The guard is an argument, since a CPU-only file has another.
template <class DeviceGuard>
struct NoFramework : PlainErrors {
  using Guard = DeviceGuard;

  static Guard guard(DeviceKey on) {
    return Guard(Device(static_cast<DeviceType>(on.type()), on.index()));
  }
};

} // namespace samedev::detail

#ifndef SAMEDEV_DETAIL_FRAMEWORK
#define SAMEDEV_DETAIL_FRAMEWORK \
  ::samedev::detail::NoFramework<::samedev::DeviceGuard>
#endif
