// Allocates memory, and tells whose memory an address is.
//
// Each GPU has a range of addresses that the host cannot touch. The contents
// of a block are in a shadow, which only copies reach.

#pragma once

#include <cstddef>
#include <cstdint>

namespace samedev::simulator {

enum class Space : uint8_t {
  /// No address at all: a number, or null.
  None,
  Host,
  /// Page-locked host memory, which every GPU may use.
  Pinned,
  Managed,
  Gpu,
};

struct Location {
  Space space = Space::None;
  /// The owner, unless the space is None or Host.
  int device = -1;
  /// Whether the address is in a block that has not been freed.
  bool live = false;
};

Location locate(uintptr_t address);

/// On the current GPU, and full of zeros. Null if there is no room.
void* allocate(Space space, size_t size);

/// Takes the caller's memory for pinned.
bool pin(void* start, size_t size);

/// Frees or unpins. Fails unless a block starts there.
bool release(void* start);

/// Where the host finds these bytes. Null if they are on a GPU and not within
/// one block.
std::byte* contents(const void* start, size_t size);

/// Lets the host touch the block at a GPU's address, so that it can go on.
void expose(uintptr_t address);

size_t allocated_bytes(int device);

} // namespace samedev::simulator
