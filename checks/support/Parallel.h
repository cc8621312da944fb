// Runs tasks on threads. No thread outlives a call, so the process may fork
// afterwards.

#ifndef SAMEDEV_CHECKS_SUPPORT_PARALLEL_H
#define SAMEDEV_CHECKS_SUPPORT_PARALLEL_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <cstddef>
#include <cstdint>

namespace samedev {

enum class Stack : uint8_t {
  Ordinary,
  Deep, ///< For Clang, the interpreter, and whatever else walks trees.
};

/// Calls `Task` with each number below `Count`.
void inParallel(size_t Count, unsigned Jobs, Stack Depth,
                llvm::function_ref<void(size_t)> Task);

void onDeepStack(llvm::function_ref<void()> Task);

} // namespace samedev

#endif // SAMEDEV_CHECKS_SUPPORT_PARALLEL_H
