// Streams and events. Each belongs to the GPU that was current when it was
// made.

#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace samedev::simulator {

/// A stream or an event.
using Handle = const void*;

Handle make_handle(int priority = 0);
bool destroy_handle(Handle handle);
std::optional<int> handle_device(Handle handle);

/// A default stream is that of the current GPU.
std::optional<int> stream_device(Handle stream);

int stream_priority(Handle stream);

/// Names a stream or an event in the log.
std::string handle_key(Handle handle);

} // namespace samedev::simulator
