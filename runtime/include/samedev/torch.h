// One-line device checks for the tensor arguments of a PyTorch op.
//
//   SAMEDEV_CHECK(input, weight, bias);  // all on one device
//   SAMEDEV_GUARD(input, weight, bias);  // all on one GPU, now the current one
//   SAMEDEV_HOST(offsets);               // on the CPU
//   SAMEDEV_ANY_DEVICE(like);            // anywhere
//
// An argument is a tensor, or any nesting of optionals, pointers and lists of
// tensors. Absent and undefined tensors pass. A failure throws c10::Error.

#pragma once

// With either of these, a PyTorch that has the stable ABI forbids ATen's
// headers.
#if (defined(TORCH_TARGET_VERSION) || defined(TORCH_STABLE_ONLY)) && \
    __has_include(<torch/csrc/stable/accelerator.h>)

#include <samedev/stable.h>

#else

#include <ATen/core/List.h>
#include <ATen/core/Tensor.h>
#include <c10/core/Device.h>
#include <c10/core/DeviceGuard.h>
#include <c10/util/Exception.h>
#include <samedev/detail/check_macros.h>

#include <string>

namespace samedev::detail {

struct AtenFramework {
  using Guard = c10::DeviceGuard;

  static Guard guard(DeviceKey on) {
    // DLPack's index is wider than PyTorch's.
    const auto index = static_cast<c10::DeviceIndex>(on.index());
    TORCH_CHECK(index == on.index(), "there is no ", device_name(on));
    return Guard(c10::Device(static_cast<c10::DeviceType>(on.type()), index));
  }

  static c10::Error error(const Site& site, const std::string& message) {
    return c10::Error({site.function, site.file, site.line}, message);
  }

  static std::string device_name(DeviceKey on) {
    if (on.type() >= DeviceKey::first_dlpack_type) {
      return detail::device_name(on);
    }
    return c10::Device(static_cast<c10::DeviceType>(on.type())).str() +
        (on.index() == -1 ? "" : ":" + std::to_string(on.index()));
  }
};

} // namespace samedev::detail

#undef SAMEDEV_DETAIL_FRAMEWORK
#define SAMEDEV_DETAIL_FRAMEWORK ::samedev::detail::AtenFramework
#define SAMEDEV_DETAIL_HAS_ATEN

#endif
