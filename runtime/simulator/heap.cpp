// Moves the heap above 4 GiB, where an address does not look like a count.
//
// It lies lower in a program that is not position-independent, such as Debian's
// Python. A small CPU tensor would then pass for a number.

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

namespace samedev::simulator {
namespace {

[[gnu::constructor]] void raise_heap() {
  const auto page = static_cast<uintptr_t>(getpagesize());
  const auto end = (reinterpret_cast<uintptr_t>(sbrk(0)) + page - 1) & -page;
  // The compilers that a command runs are left alone.
  if (end > UINT32_MAX || dlsym(RTLD_DEFAULT, "Py_IsInitialized") == nullptr) {
    return;
  }
  // When the heap cannot grow, malloc takes its memory from mmap.
  constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE;
  if (mmap(reinterpret_cast<void*>(end), page, PROT_NONE, flags, -1, 0) ==
      MAP_FAILED) {
    return;
  }
  // Uses up what is left of it.
  void* volatile block = nullptr;
  do {
    block = std::malloc(64);
  } while (block != nullptr && reinterpret_cast<uintptr_t>(block) < end);
}

} // namespace
} // namespace samedev::simulator
