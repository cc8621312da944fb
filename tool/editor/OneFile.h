// The `file` command, on which clang-tidy and the editor stand: the findings in
// one file, with the other files' facts taken from the cache.

#ifndef SAMEDEV_TOOL_EDITOR_ONEFILE_H
#define SAMEDEV_TOOL_EDITOR_ONEFILE_H

#include "tool/driver/Run.h"

namespace samedev {

/// A run that is ready to be judged, on the best project that holds the file.
llvm::Expected<std::unique_ptr<Run>> prepareOneFile(const Request &Args,
                                                    CacheStore &Store);

/// Drops what lies outside the file and its headers.
void keepToOneFile(Report &Outcome, const Run &Work);

} // namespace samedev

#endif // SAMEDEV_TOOL_EDITOR_ONEFILE_H
