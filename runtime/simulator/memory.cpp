#include "memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <map>

#include "devices.h"
#include "properties.h"
#include "protocol.h"
#include "shared.h"
#include "traps.h"

namespace samedev::simulator {
namespace {

constexpr size_t range_size = size_t{1} << 38U;

struct Block {
  Space space;
  int device;
  size_t size;
  /// Null for the caller's memory.
  std::byte* storage;
};

struct Range {
  uintptr_t start = 0;
  /// Addresses are reused as late as can be, so that a stale one is not live.
  size_t cursor = 0;
  size_t allocated = 0;
};

size_t page_size() {
  return static_cast<size_t>(getpagesize());
}

size_t whole_pages(size_t size) {
  return (size + page_size() - 1) / page_size() * page_size();
}

std::byte* map_pages(uintptr_t at, size_t size, int access) {
  const int flags =
      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at != 0 ? MAP_FIXED : 0);
  void* start = mmap(reinterpret_cast<void*>(at), size, access, flags, -1, 0);
  return start != MAP_FAILED ? static_cast<std::byte*>(start) : nullptr;
}

bool is_mapped(uintptr_t address) {
  unsigned char resident = 0;
  auto* page = reinterpret_cast<void*>(address - address % page_size());
  return mincore(page, 1, &resident) == 0;
}

struct Blocks {
  std::map<uintptr_t, Block> blocks;
  std::array<Range, max_devices> ranges;

  /// The block that holds the address, or that ends there.
  const std::pair<const uintptr_t, Block>* find(uintptr_t address) const {
    auto after = blocks.upper_bound(address);
    if (after == blocks.begin()) {
      return nullptr;
    }
    const auto& entry = *--after;
    return address - entry.first <= entry.second.size ? &entry : nullptr;
  }

  int owner(uintptr_t address) const {
    for (int device = 0; device < device_count(); ++device) {
      const uintptr_t start = ranges.at(device).start;
      if (start != 0 && address - start < range_size) {
        return device;
      }
    }
    return -1;
  }

  /// A free address, with an unused page before it. 0 if there is none.
  uintptr_t place(Range& range, size_t size) const {
    if (range.start == 0) {
      range.start =
          reinterpret_cast<uintptr_t>(map_pages(0, range_size, PROT_NONE));
    }
    if (range.start == 0 || size > total_memory - range.allocated) {
      return 0;
    }
    const size_t room = page_size() + whole_pages(size);
    for (int laps = 0; laps < 2;) {
      const uintptr_t here = range.start + range.cursor;
      const auto next = blocks.lower_bound(here);
      if (range.cursor + room >= range_size) {
        range.cursor = 0;
        ++laps;
      } else if (next != blocks.end() && next->first <= here + room) {
        range.cursor =
            next->first + whole_pages(next->second.size) - range.start;
      } else {
        range.cursor += room;
        range.allocated += size;
        return here + page_size();
      }
    }
    return 0;
  }
};

} // namespace

Location locate(uintptr_t address) {
  // A smaller value is far more likely a number. See heap.cpp.
  if (address <= UINT32_MAX) {
    return {};
  }
  const Shared<Blocks> memory;
  if (const auto* entry = memory->find(address)) {
    const Block& block = entry->second;
    // What follows a block of the host's is another's memory.
    if (block.space == Space::Gpu || address - entry->first < block.size) {
      return {block.space, block.device, true};
    }
  }
  if (const int device = memory->owner(address); device >= 0) {
    return {Space::Gpu, device};
  }
  return {is_mapped(address) ? Space::Host : Space::None};
}

void* allocate(Space space, size_t size) {
  const int device = use_current_device();
  set_traps();
  std::byte* storage = map_pages(0, size, PROT_READ | PROT_WRITE);
  if (storage == nullptr) {
    return nullptr;
  }
  const Shared<Blocks> memory;
  const uintptr_t start = space == Space::Gpu
      ? memory->place(memory->ranges.at(device), size)
      : reinterpret_cast<uintptr_t>(storage);
  if (start == 0) {
    munmap(storage, size);
    return nullptr;
  }
  memory->blocks[start] = {space, device, size, storage};
  return reinterpret_cast<void*>(start);
}

bool pin(void* start, size_t size) {
  const Block block{Space::Pinned, use_current_device(), size, nullptr};
  const auto address = reinterpret_cast<uintptr_t>(start);
  return Shared<Blocks>()->blocks.emplace(address, block).second;
}

bool release(void* start) {
  const Shared<Blocks> memory;
  const auto entry = memory->blocks.extract(reinterpret_cast<uintptr_t>(start));
  if (entry.empty()) {
    return false;
  }
  const Block& block = entry.mapped();
  if (block.storage != nullptr) {
    munmap(block.storage, block.size);
  }
  if (block.space == Space::Gpu) {
    memory->ranges.at(block.device).allocated -= block.size;
    // It may have been exposed.
    map_pages(entry.key(), block.size, PROT_NONE);
  }
  return true;
}

std::byte* contents(const void* start, size_t size) {
  const auto address = reinterpret_cast<uintptr_t>(start);
  const Shared<Blocks> memory;
  if (memory->owner(address) < 0) {
    return static_cast<std::byte*>(const_cast<void*>(start));
  }
  const auto* entry = memory->find(address);
  if (entry == nullptr) {
    return nullptr;
  }
  const size_t offset = address - entry->first;
  const Block& block = entry->second;
  return size <= block.size - offset ? block.storage + offset : nullptr;
}

void expose(uintptr_t address) {
  constexpr int access = PROT_READ | PROT_WRITE;
  const Shared<Blocks> memory;
  const auto* entry = memory->find(address);
  if (entry == nullptr || address - entry->first == entry->second.size) {
    map_pages(address - address % page_size(), page_size(), access);
    return;
  }
  const auto& [start, block] = *entry;
  if (std::byte* view = map_pages(start, block.size, access)) {
    std::memcpy(view, block.storage, block.size);
  }
}

size_t allocated_bytes(int device) {
  return Shared<Blocks>()->ranges.at(device).allocated;
}

} // namespace samedev::simulator
