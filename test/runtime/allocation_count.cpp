// Replaces the global operator new with one that counts.

#include "allocation_count.h"

#include <cstdlib>
#include <new>

namespace {
thread_local size_t count = 0;
} // namespace

size_t samedev::test::allocation_count() {
  return count;
}

void* operator new(size_t size) {
  ++count;
  if (void* memory = std::malloc(size > 0 ? size : 1)) {
    return memory;
  }
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
  std::free(memory);
}

void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}
