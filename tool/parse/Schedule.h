// Runs tasks on threads whose stacks are large enough for Clang.

#ifndef SAMEDEV_TOOL_PARSE_SCHEDULE_H
#define SAMEDEV_TOOL_PARSE_SCHEDULE_H

#include "llvm/ADT/ArrayRef.h"
#include <cstddef>
#include <functional>
#include <optional>

namespace samedev {

struct Task {
  std::function<void()> Run;
  /// The index of an earlier task that must finish first.
  std::optional<size_t> After;
};

/// Each free thread takes the first task that is ready.
void runTasks(llvm::ArrayRef<Task> Tasks, unsigned Jobs);

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_SCHEDULE_H
