// Works out whether a user of the package's Python can cause each finding in an
// op of C++.

#ifndef SAMEDEV_CHECKS_LINT_REACH_H
#define SAMEDEV_CHECKS_LINT_REACH_H

#include "checks/lint/ReachQuery.h"

namespace samedev {

/// `Python` has the files that may lead to the faults. The search has a process
/// of its own, with that much memory, and gives nothing if it dies.
/// `IsMentioned` says whether any Python of the project has a name.
std::optional<std::vector<ReachOfFault>>
findReach(const ReachQuery &Query, llvm::ArrayRef<ParsedFile> Python,
          unsigned Mebibytes,
          llvm::function_ref<bool(llvm::StringRef)> IsMentioned);

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_REACH_H
