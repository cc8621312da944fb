// Lints, and works out only the verdicts and the reach that the cache lacks.

#ifndef SAMEDEV_TOOL_CACHE_CACHEDLINT_H
#define SAMEDEV_TOOL_CACHE_CACHEDLINT_H

#include "checks/lint/Lint.h"
#include "checks/lint/Reach.h"
#include "tool/cache/Store.h"

namespace samedev {

/// `Earlier` comes with no bytes.
Report lintWithCache(llvm::ArrayRef<ParsedFile> Files,
                     const LintOptions &Options, CachedVerdicts &Earlier,
                     CacheStore &Store);

/// As `findReach`. `Digests` has one for each file.
std::optional<std::vector<ReachOfFault>>
findReachWithCache(const ReachQuery &Query, llvm::ArrayRef<ParsedFile> Python,
                   const std::vector<Digest> &Digests, unsigned Mebibytes,
                   const PathPrefixMap &Prefixes, CacheStore &Store);

} // namespace samedev

#endif // SAMEDEV_TOOL_CACHE_CACHEDLINT_H
