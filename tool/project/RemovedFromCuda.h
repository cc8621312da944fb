// The names and headers that older code uses, and that a later CUDA, or the
// CCCL that comes with it, no longer has.

#ifndef SAMEDEV_TOOL_PROJECT_REMOVEDFROMCUDA_H
#define SAMEDEV_TOOL_PROJECT_REMOVEDFROMCUDA_H

#include "checks/facts/Facts.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace samedev {

struct Removal {
  /// The qualified name, or the header.
  std::string Name;
  /// The first major version of CUDA that has it in no release.
  unsigned Since = 0;
  /// What takes its place. Empty if nothing does.
  llvm::StringRef Instead;
};

/// The removed name or header that the error is about, if it is about one.
std::optional<Removal> findRemoval(const facts::Failure &Reason);

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_REMOVEDFROMCUDA_H
