// Runs tasks on threads whose stacks are deep enough for Clang and for the
// interpreter.

#ifndef SAMEDEV_CHECKS_RULES_PARALLEL_H
#define SAMEDEV_CHECKS_RULES_PARALLEL_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <cstddef>

namespace samedev {

/// Calls `Task` with each number below `Count`. No thread outlives the call, so
/// the process may fork afterwards.
void inParallel(size_t Count, unsigned Jobs,
                llvm::function_ref<void(size_t)> Task);

} // namespace samedev

#endif // SAMEDEV_CHECKS_RULES_PARALLEL_H
