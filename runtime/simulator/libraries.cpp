#include "libraries.h"

#include <sys/mman.h>

#include <map>

#include "callers.h"
#include "devices.h"
#include "shared.h"
#include "traps.h"

namespace samedev::simulator {
namespace {

constexpr size_t handle_size = size_t{1} << 20U;

struct LibraryHandles {
  std::map<void*, LibraryState> states;
};

} // namespace

int create_library_handle(void** handle) {
  set_traps();
  *handle =
      mmap(nullptr, handle_size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (*handle == MAP_FAILED) {
    return library_not_initialized;
  }
  Shared<LibraryHandles>()->states[*handle] = {use_current_device()};
  return library_success;
}

int destroy_library_handle(void* handle) {
  if (Shared<LibraryHandles>()->states.erase(handle) == 0) {
    return library_not_initialized;
  }
  munmap(handle, handle_size);
  return library_success;
}

LibraryState* library_state(void* handle) {
  const Shared<LibraryHandles> handles;
  const auto found = handles->states.find(handle);
  if (found == handles->states.end()) {
    return nullptr;
  }
  // It may have been exposed.
  mprotect(handle, handle_size, PROT_NONE);
  return &found->second;
}

Work library_work(
    std::string_view function,
    const LibraryState& state,
    const void* caller) {
  return {
      .name = "'" + std::string(function) + "'",
      .stream = state.stream,
      .home = Home{"handle", state.device},
      .is_users = !is_in_pytorch(caller),
      .operands = {{state.workspace, 1}}};
}

bool expose_library_handle(uintptr_t address) {
  const Shared<LibraryHandles> handles;
  for (const auto& [handle, state] : handles->states) {
    if (address - reinterpret_cast<uintptr_t>(handle) < handle_size) {
      return mprotect(handle, handle_size, PROT_READ | PROT_WRITE) == 0;
    }
  }
  return false;
}

} // namespace samedev::simulator
