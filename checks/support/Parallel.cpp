#include "checks/support/Parallel.h"
#include "checks/support/Allocator.h"
#include "checks/support/MemoryLimit.h"
#include "llvm/Support/thread.h"
#include <algorithm>
#include <atomic>
#include <vector>

namespace samedev {

/// Only the pages that are touched take memory. LLVM's thread pool has no way
/// to ask for a size.
static constexpr unsigned DeepStackBytes = 512U << 20U;

/// What glibc maps for a thread's heap as it sets that up.
static constexpr uint64_t HeapBytes = 128U << 20U;

/// A process that is forked on a deep stack stays on it.
static thread_local bool IsOnDeepStack = false;

void inParallel(size_t Count, unsigned Jobs, Stack Depth,
                llvm::function_ref<void(size_t)> Task) {
  if (IsOnDeepStack && (Jobs <= 1 || Count <= 1)) {
    for (size_t Index = 0; Index < Count; ++Index)
      Task(Index);
    return;
  }
  const std::optional<unsigned> Bytes =
      Depth == Stack::Deep ? std::optional(DeepStackBytes) : std::nullopt;
  // Threads only save time, so they leave half of the room to the tasks.
  const uint64_t Room =
      addressSpaceLeft() / 2 / (Bytes.value_or(0) + HeapBytes);
  const uint64_t Wanted = std::max<uint64_t>(std::min<uint64_t>(Jobs, Room), 1);
  std::atomic<size_t> Next = 0;
  std::vector<llvm::thread> Threads;
  while (Threads.size() < std::min<size_t>(Wanted, Count))
    Threads.emplace_back(Bytes, [&] {
      IsOnDeepStack = Depth == Stack::Deep;
      preferHugePages();
      for (size_t Index = Next++; Index < Count; Index = Next++)
        Task(Index);
    });
  for (llvm::thread &Each : Threads)
    Each.join();
}

void onDeepStack(llvm::function_ref<void()> Task) {
  inParallel(1, 1, Stack::Deep, [&](size_t) { Task(); });
}

} // namespace samedev
