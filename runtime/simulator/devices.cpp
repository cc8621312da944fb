#include "devices.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>

#include "protocol.h"

namespace samedev::simulator {
namespace {

thread_local int thread_device = 0;
thread_local bool thread_is_bound = false;
std::array<std::atomic<bool>, max_devices> contexts;

} // namespace

// It is read as the library loads, since a test may clear the environment.
[[gnu::constructor]] int device_count() {
  static const int count = [] {
    const char* text = std::getenv(devices_variable);
    const long asked = text != nullptr ? std::strtol(text, nullptr, 10) : 0;
    return static_cast<int>(std::clamp<long>(asked, 0, max_devices));
  }();
  return count;
}

bool is_device(int device) {
  return device >= 0 && device < device_count();
}

std::string device_name(int device) {
  return "cuda:" + std::to_string(device);
}

int current_device() {
  return thread_device;
}

bool thread_has_context() {
  return thread_is_bound;
}

void enter_device(int device) {
  thread_device = device;
  use_current_device();
}

int use_current_device() {
  thread_is_bound = true;
  set_has_context(thread_device, true);
  return thread_device;
}

bool has_context(int device) {
  return contexts.at(device);
}

void set_has_context(int device, bool value) {
  contexts.at(device) = value;
}

} // namespace samedev::simulator
