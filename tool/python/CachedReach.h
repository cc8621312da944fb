// Adds to a report whether a user of the project's Python can cause each
// finding in C++. The search is repeated only if the faults or the Python
// change.

#ifndef SAMEDEV_TOOL_PYTHON_CACHEDREACH_H
#define SAMEDEV_TOOL_PYTHON_CACHEDREACH_H

#include "checks/lint/ReachQuery.h"
#include "tool/python/PythonProject.h"

namespace samedev {

/// The search may take that much memory. If it fails, every reach stays
/// unknown.
void addReach(Report &Outcome, llvm::ArrayRef<ParsedFile> Native,
              PythonProject &Python, unsigned Mebibytes,
              const PathPrefixMap &Prefixes, CacheStore &Store);

} // namespace samedev

#endif // SAMEDEV_TOOL_PYTHON_CACHEDREACH_H
