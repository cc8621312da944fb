// The handles of cuBLAS and cuSPARSE, whose real code cannot start without a
// GPU.
//
// A handle is memory that nothing can touch. So a function that is not
// simulated, and that reaches the real library with it, is caught and named.

#pragma once

#include <cstdint>
#include <string_view>

#include "judge.h"

namespace samedev::simulator {

struct LibraryState {
  int device = 0;
  Handle stream = nullptr;
  /// Whether scalars such as `alpha` are in a GPU's memory, and not the host's.
  int pointer_mode = 0;
  int math_mode = 0;
  uintptr_t workspace = 0;
};

/// The statuses that both libraries number alike.
inline constexpr int library_success = 0;
inline constexpr int library_not_initialized = 1;

int create_library_handle(void** handle);
int destroy_library_handle(void* handle);

/// Null for what is no handle. As in the real libraries, one thread at a time
/// may use a handle.
LibraryState* library_state(void* handle);

template <class Value>
int set_state(void* handle, Value LibraryState::* field, Value value) {
  LibraryState* state = library_state(handle);
  if (state == nullptr) {
    return library_not_initialized;
  }
  state->*field = value;
  return library_success;
}

template <class Value>
int get_state(void* handle, Value LibraryState::* field, Value* value) {
  const LibraryState* state = library_state(handle);
  if (state == nullptr) {
    return library_not_initialized;
  }
  *value = state->*field;
  return library_success;
}

/// A call on the handle's GPU and stream, whose only operand so far is the
/// handle's workspace.
Work library_work(
    std::string_view function,
    const LibraryState& state,
    const void* caller);

/// Whether the address is in a handle. The real library then finds zeros there,
/// which it takes for a handle that is not initialised.
bool expose_library_handle(uintptr_t address);

} // namespace samedev::simulator
