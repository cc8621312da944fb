// Decides whether a piece of work got only what belongs to the current GPU.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "handles.h"
#include "status.h"

namespace samedev::simulator {

/// A word that the work gets, which may be an address.
struct Operand {
  uintptr_t value;
  /// The parameter, counted from 1.
  size_t position;
  bool in_struct = false;
};

/// Something that serves one GPU only, such as a library's handle.
struct Home {
  const char* what;
  int device;
};

struct Work {
  /// Such as `kernel 'blend_kernel'`.
  std::string name;
  Handle stream = nullptr;
  std::optional<Home> home = std::nullopt;
  /// PyTorch's own work does not show that the user's was seen.
  bool is_users = true;
  std::vector<Operand> operands = {};
};

/// Logs the work and its faults. Faulty work succeeds, so that one run shows
/// every fault.
Status judge(const Work& work);

/// Marks a CPU tensor, whose address is then a fault even inside a struct.
void watch_host_memory(uintptr_t start, size_t size);
void forget_host_memory();

} // namespace samedev::simulator
