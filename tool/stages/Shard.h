// Divides a project's sources among machines.

#ifndef SAMEDEV_TOOL_STAGES_SHARD_H
#define SAMEDEV_TOOL_STAGES_SHARD_H

#include "tool/project/Project.h"
#include <optional>

namespace samedev {

/// One of `Count` parts of the sources. `Number` counts from 1.
struct Shard {
  unsigned Number = 1;
  unsigned Count = 1;
};

/// Reads such text as `2/4`.
std::optional<Shard> parseShard(llvm::StringRef Text);

/// Every machine makes the same choice.
std::vector<Unit> unitsOf(llvm::ArrayRef<Unit> All, Shard Part);

} // namespace samedev

#endif // SAMEDEV_TOOL_STAGES_SHARD_H
