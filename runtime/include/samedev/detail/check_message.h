// Words a check that has failed. Nothing here runs when one passes.

#pragma once

#include <samedev/detail/argument_names.h>
#include <samedev/detail/check_hints.h>
#include <samedev/detail/check_site.h>
#include <samedev/detail/tensor_holder.h>
#include <samedev/device.h>

#include <cstdint>
#include <string>
#include <vector>

namespace samedev::detail {

enum class Demand : uint8_t { SameDevice, SameGpu, Host };

inline std::string device_name(DeviceKey on) {
  const int dlpack_type = on.type() - DeviceKey::first_dlpack_type;
  if (dlpack_type == dlpack_cuda_managed) {
    return "managed memory";
  }
  if (dlpack_type >= 0) {
    return "DLPack device " + std::to_string(dlpack_type) + ":" +
        std::to_string(on.index());
  }
  return Device(static_cast<DeviceType>(on.type()), on.index()).str();
}

// Visits a check's arguments, and keeps what the message says of them.
class Placements {
 public:
  explicit Placements(std::string (*name_of)(DeviceKey)) : name_of_(name_of) {}

  bool present(const std::string& name, DeviceKey on) {
    compared_.push_back({name + " is on " + name_of_(on), on});
    return list(name, name_of_(on));
  }

  bool allowed(const std::string& name, DeviceKey on, const char* as) {
    return list(name, name_of_(on) + " (allowed as " + as + ")");
  }

  bool absent(const std::string& name) {
    return list(name, "no tensor");
  }

  [[nodiscard]] std::string message(const Site& site, Demand demand) const {
    return op_name(site) + ": " + problem(demand) + " (checked at " +
        site.file + ":" + std::to_string(site.line) + ")" + lines_;
  }

 private:
  struct Compared {
    std::string text;
    DeviceKey on;
  };

  bool list(const std::string& name, const std::string& place) {
    lines_ += "\n  " + name + ": " + place;
    return true;
  }

  [[nodiscard]] std::string problem(Demand demand) const {
    for (const auto& [text, on] : compared_) {
      if (demand == Demand::Host && !on.is(DeviceType::CPU)) {
        return "expected tensors on the CPU, but " + text;
      }
      if (demand != Demand::Host && on != compared_.front().on) {
        return "expected all tensors on one device, but " + text + " while " +
            compared_.front().text;
      }
    }
    return "expected tensors on a GPU, but " +
        (compared_.empty() ? "there is none to take the GPU from"
                           : compared_.front().text);
  }

  std::string (*name_of_)(DeviceKey);
  std::vector<Compared> compared_;
  std::string lines_;
};

// It is out of line, so that a caller holds only the comparisons.
template <class Framework, class... Ts>
[[noreturn]] SAMEDEV_DETAIL_COLD void
fail(const Site& site, Demand demand, const Ts&... arguments) {
  Placements found(&Framework::device_name);
  const auto names = argument_names(site.arguments, sizeof...(Ts));
  auto name = names.begin();
  (visit_tensors<0>(arguments, *name++, found), ...);
  throw Framework::error(site, found.message(site, demand));
}

} // namespace samedev::detail
