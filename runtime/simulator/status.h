// The results of CUDA's calls. The runtime and the driver number these alike.

#pragma once

namespace samedev::simulator {

// NOLINTNEXTLINE(performance-enum-size): it stands for a C enum.
enum class Status : int {
  Success = 0,
  InvalidValue = 1,
  MemoryAllocation = 2,
  InvalidConfiguration = 9,
  InvalidSymbol = 13,
  InvalidDeviceFunction = 98,
  InvalidDevice = 101,
  InvalidContext = 201,
  InvalidResourceHandle = 400,
  NotSupported = 801,
};

/// Keeps a failure for the thread's next cudaGetLastError, and returns it.
Status remember(Status status);

/// Gives a call's one result to its caller.
template <class Slot, class Value>
Status answer(Slot* slot, Value value) {
  if (slot == nullptr) {
    return remember(Status::InvalidValue);
  }
  *slot = static_cast<Slot>(value);
  return Status::Success;
}

} // namespace samedev::simulator
