// How a check fails where there is no c10::Error.

#pragma once

#include <samedev/detail/check_message.h>
#include <samedev/error.h>

#include <string>

namespace samedev::detail {

struct PlainErrors {
  static Error error(const Site& /*site*/, const std::string& message) {
    return Error(message);
  }

  static std::string device_name(DeviceKey on) {
    return detail::device_name(on);
  }
};

} // namespace samedev::detail
