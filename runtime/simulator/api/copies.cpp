// CUDA's functions that copy and fill memory, and that find a `__device__`
// variable. A copy may join any two devices, but a fill is a launch.

#include <array>
#include <cstring>
#include <unordered_map>

#include "../callers.h"
#include "../devices.h"
#include "../judge.h"
#include "../log.h"
#include "../memory.h"
#include "../protocol.h"
#include "../shared.h"
#include "per_thread.h"

namespace samedev::simulator {
namespace {

/// A call of one of the exported functions.
struct Call {
  const char* function;
  const void* caller;
  /// Nothing if the host waits for the default stream.
  std::optional<Handle> stream = std::nullopt;
};

#define SAMEDEV_CALL(...)                              \
  Call {                                               \
    __func__, __builtin_return_address(0), __VA_ARGS__ \
  }

Status copy(const Call& call, void* to, const void* from, size_t size) {
  if (size == 0) {
    return Status::Success;
  }
  std::byte* target = contents(to, size);
  const std::byte* source = contents(from, size);
  if (target == nullptr || source == nullptr) {
    return remember(Status::InvalidValue);
  }
  std::memmove(target, source, size);
  const std::string stream = handle_key(call.stream.value_or(nullptr));
  if (!is_in_pytorch(call.caller)) {
    record({"copy", stream, "'" + std::string(call.function) + "'"});
  }
  if (!call.stream) {
    record({"follow", "host", stream});
  }
  return Status::Success;
}

Status fill(const Call& call, void* start, int value, size_t size) {
  if (size == 0) {
    return Status::Success;
  }
  std::byte* target = contents(start, size);
  if (target == nullptr) {
    return remember(Status::InvalidValue);
  }
  std::memset(target, value, size);
  if (is_in_pytorch(call.caller)) {
    return Status::Success;
  }
  return judge(
      {.name = "'" + std::string(call.function) + "'",
       .stream = call.stream.value_or(nullptr),
       .operands = {{reinterpret_cast<uintptr_t>(start), 1}}});
}

struct Variables {
  struct Variable {
    size_t size = 0;
    /// Each GPU has its own, which starts as zeros.
    std::array<void*, max_devices> copies = {};
  };
  std::unordered_map<const void*, Variable> by_symbol;
};

/// On the current GPU. Null if there is no such variable.
char* variable_at(const void* symbol, size_t offset) {
  const Shared<Variables> variables;
  const auto found = variables->by_symbol.find(symbol);
  if (found == variables->by_symbol.end()) {
    return nullptr;
  }
  void*& start = found->second.copies.at(current_device());
  if (start == nullptr) {
    start = allocate(Space::Gpu, found->second.size);
  }
  return start != nullptr ? static_cast<char*>(start) + offset : nullptr;
}

} // namespace

extern "C" {

Status cudaMemcpy(void* to, const void* from, size_t size, int /*kind*/) {
  return copy(SAMEDEV_CALL(), to, from, size);
}

Status
cudaMemcpyAsync(void* to, const void* from, size_t size, int, Handle stream) {
  return copy(SAMEDEV_CALL(stream), to, from, size);
}

Status cudaMemcpyPeer(void* to, int, const void* from, int, size_t size) {
  return copy(SAMEDEV_CALL(), to, from, size);
}

Status cudaMemcpyPeerAsync(
    void* to,
    int /*to_device*/,
    const void* from,
    int /*from_device*/,
    size_t size,
    Handle stream) {
  return copy(SAMEDEV_CALL(stream), to, from, size);
}

Status cudaMemset(void* start, int value, size_t size) {
  return fill(SAMEDEV_CALL(), start, value, size);
}

Status cudaMemsetAsync(void* start, int value, size_t size, Handle stream) {
  return fill(SAMEDEV_CALL(stream), start, value, size);
}

void __cudaRegisterVar(
    void* /*module*/,
    const void* symbol,
    const char* /*address*/,
    const char* /*name*/,
    int /*is_extern*/,
    size_t size) {
  Shared<Variables>()->by_symbol[symbol] = {size};
}

Status cudaGetSymbolAddress(void** address, const void* symbol) {
  char* start = variable_at(symbol, 0);
  return start != nullptr ? answer(address, start)
                          : remember(Status::InvalidSymbol);
}

Status cudaMemcpyToSymbol(
    const void* symbol,
    const void* from,
    size_t size,
    size_t offset) {
  return copy(SAMEDEV_CALL(), variable_at(symbol, offset), from, size);
}

Status cudaMemcpyToSymbolAsync(
    const void* symbol,
    const void* from,
    size_t size,
    size_t offset,
    int /*kind*/,
    Handle stream) {
  return copy(SAMEDEV_CALL(stream), variable_at(symbol, offset), from, size);
}

Status
cudaMemcpyFromSymbol(void* to, const void* symbol, size_t size, size_t offset) {
  return copy(SAMEDEV_CALL(), to, variable_at(symbol, offset), size);
}

SAMEDEV_ALSO_AS(cudaMemcpy, _ptds);
SAMEDEV_ALSO_AS(cudaMemcpyAsync, _ptsz);
SAMEDEV_ALSO_AS(cudaMemcpyFromSymbol, _ptds);
SAMEDEV_ALSO_AS(cudaMemcpyToSymbol, _ptds);
SAMEDEV_ALSO_AS(cudaMemcpyToSymbolAsync, _ptsz);
SAMEDEV_ALSO_AS(cudaMemset, _ptds);
SAMEDEV_ALSO_AS(cudaMemsetAsync, _ptsz);

} // extern "C"

} // namespace samedev::simulator
