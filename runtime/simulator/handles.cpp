#include "handles.h"

#include <unordered_map>

#include "devices.h"
#include "shared.h"

namespace samedev::simulator {
namespace {

struct Handles {
  struct Entry {
    int device;
    int priority;
  };
  std::unordered_map<Handle, Entry> entries;
  /// PyTorch takes an odd number for a stream of its own pool.
  uintptr_t next = 0x10000;
};

/// Null, cudaStreamLegacy or cudaStreamPerThread.
bool is_default_stream(Handle stream) {
  return reinterpret_cast<uintptr_t>(stream) <= 2;
}

} // namespace

Handle make_handle(int priority) {
  const Shared<Handles> handles;
  const auto* handle = reinterpret_cast<Handle>(handles->next += 0x100);
  handles->entries[handle] = {use_current_device(), priority};
  return handle;
}

bool destroy_handle(Handle handle) {
  return Shared<Handles>()->entries.erase(handle) != 0;
}

std::optional<int> handle_device(Handle handle) {
  const Shared<Handles> handles;
  const auto found = handles->entries.find(handle);
  if (found == handles->entries.end()) {
    return std::nullopt;
  }
  return found->second.device;
}

std::optional<int> stream_device(Handle stream) {
  return is_default_stream(stream) ? use_current_device()
                                   : handle_device(stream);
}

int stream_priority(Handle stream) {
  const Shared<Handles> handles;
  const auto found = handles->entries.find(stream);
  return found != handles->entries.end() ? found->second.priority : 0;
}

std::string handle_key(Handle handle) {
  const int device = stream_device(handle).value_or(-1);
  const auto number = reinterpret_cast<uintptr_t>(handle);
  return std::to_string(device) + '/' +
      std::to_string(is_default_stream(handle) ? 0 : number);
}

} // namespace samedev::simulator
