#include "judge.h"

#include <algorithm>
#include <utility>

#include "devices.h"
#include "log.h"
#include "memory.h"
#include "shared.h"

namespace samedev::simulator {
namespace {

struct WatchedMemory {
  std::vector<std::pair<uintptr_t, size_t>> spans;
};

bool is_watched(uintptr_t address) {
  const Shared<WatchedMemory> watched;
  return std::ranges::any_of(watched->spans, [&](const auto& span) {
    return address - span.first < span.second;
  });
}

/// Where the operand points, if work on the device must not use that.
std::optional<Location> wrong_place(const Operand& operand, int device) {
  if (is_watched(operand.value)) {
    return Location{Space::Host};
  }
  // A struct's padding holds whatever was on the stack: often an address of the
  // host's, and sometimes that of a tensor which is gone.
  const Location place = locate(operand.value);
  const bool is_wrong = place.space == Space::Gpu
      ? place.device != device && (place.live || !operand.in_struct)
      : place.space == Space::Host && !operand.in_struct;
  return is_wrong ? std::optional(place) : std::nullopt;
}

void judge_operands(const Work& work, int device, const std::string& runs_on) {
  std::vector<Operand> operands = work.operands;
  // A plain pointer is the better evidence.
  std::ranges::sort(operands, {}, [](const Operand& each) {
    return std::pair(each.in_struct, each.position);
  });
  for (const Space space : {Space::Gpu, Space::Host}) {
    for (const Operand& operand : operands) {
      const std::optional<Location> place = wrong_place(operand, device);
      if (!place || place->space != space) {
        continue;
      }
      const bool on_gpu = space == Space::Gpu;
      std::string detail = runs_on;
      detail += "parameter " + std::to_string(operand.position);
      detail += operand.in_struct ? " holds an address on " : " points to ";
      detail += on_gpu ? device_name(place->device) : "the CPU";
      detail += operand.in_struct ? ", unless that is a struct's padding" : "";
      log_fault(
          work.name +
              (on_gpu ? " reads another GPU's memory" : " reads host memory"),
          detail);
      break;
    }
  }
}

} // namespace

Status judge(const Work& work) {
  const int device = use_current_device();
  const std::optional<int> stream = stream_device(work.stream);
  if (!stream) {
    log_doubt(work.name + " gets a stream that does not exist", "");
    return remember(Status::InvalidResourceHandle);
  }
  if (work.is_users) {
    log_launch(handle_key(work.stream), work.name);
  }
  const std::string runs_on = "it runs on " + device_name(device) + ", and ";
  judge_operands(work, device, runs_on);
  for (const auto& home : {std::optional(Home{"stream", *stream}), work.home}) {
    // While a test has a GPU seem unused, nothing belongs to it.
    if (home && home->device != device && has_context(home->device)) {
      log_fault(
          work.name + " gets another GPU's " + home->what,
          runs_on + "the " + home->what + " belongs to " +
              device_name(home->device));
    }
  }
  return Status::Success;
}

void watch_host_memory(uintptr_t start, size_t size) {
  Shared<WatchedMemory>()->spans.emplace_back(start, size);
}

void forget_host_memory() {
  Shared<WatchedMemory>()->spans.clear();
}

} // namespace samedev::simulator
