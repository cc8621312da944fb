// What `samedev.testing` calls.

#include <cstring>

#include "../devices.h"
#include "../judge.h"
#include "../log.h"

namespace samedev::simulator {

extern "C" {

void samedev_start_recording() {
  start_recording();
  // The next call's structs would have earlier calls' addresses for padding.
  char stack[256 * 1024];
  explicit_bzero(stack, sizeof(stack));
}

/// The text lasts until the thread's next call.
const char* samedev_stop_recording() {
  thread_local std::string text;
  forget_host_memory();
  text = stop_recording();
  return text.c_str();
}

/// Until the recording stops.
void samedev_watch_host_memory(uintptr_t start, size_t size) {
  watch_host_memory(start, size);
}

/// Makes a GPU seem unused, or used. Its memory and streams stay.
void samedev_set_has_context(int device, bool value) {
  if (is_device(device)) {
    set_has_context(device, value);
  }
}

} // extern "C"

} // namespace samedev::simulator
