// Reads which files a git checkout tracks. Git itself is not run, since a
// checkout's configuration can make it run other programs.

#ifndef SAMEDEV_TOOL_SOURCES_GITINDEX_H
#define SAMEDEV_TOOL_SOURCES_GITINDEX_H

#include "llvm/ADT/StringSet.h"
#include <optional>

namespace samedev {

/// Their absolute paths. Nothing if the folder has no index that can be read.
std::optional<llvm::StringSet<>> readTrackedFiles(llvm::StringRef Checkout);

} // namespace samedev

#endif // SAMEDEV_TOOL_SOURCES_GITINDEX_H
