// Tells which library a call came from.

#pragma once

#include <string>

namespace samedev::simulator {

/// The file name, without folders, of the library or program at an address.
std::string library_at(const void* address);

bool is_in_pytorch(const void* address);

/// Names the call that the thread is in: the exported function by which it
/// entered one of NVIDIA's libraries. Empty if it is in none.
std::string nvidia_function_on_stack();

} // namespace samedev::simulator
