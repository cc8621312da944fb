// Lints, and judges only the ops whose verdicts are not in the cache.

#ifndef SAMEDEV_TOOL_CACHE_CACHEDLINT_H
#define SAMEDEV_TOOL_CACHE_CACHEDLINT_H

#include "checks/lint/Lint.h"
#include "tool/cache/Store.h"

namespace samedev {

/// `Earlier` comes with no bytes.
Report lintWithCache(llvm::ArrayRef<ParsedFile> Files,
                     const LintOptions &Options, CachedVerdicts &Earlier,
                     CacheStore &Store);

} // namespace samedev

#endif // SAMEDEV_TOOL_CACHE_CACHEDLINT_H
