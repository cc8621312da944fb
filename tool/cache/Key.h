// Makes the keys of the cache's entries. No two builds of samedev or of Clang
// share one, so entries need no format version.

#ifndef SAMEDEV_TOOL_CACHE_KEY_H
#define SAMEDEV_TOOL_CACHE_KEY_H

#include "checks/support/Archive.h"

namespace samedev {

const std::string &toolIdentity();

/// `Kind` tells apart the entries that are about one thing.
template <typename... Ts>
Digest keyOf(const PathPrefixMap &Prefixes, llvm::StringRef Kind,
             const Ts &...Parts) {
  return digestOfAll(Prefixes, toolIdentity(), Kind.str(), Parts...);
}

} // namespace samedev

#endif // SAMEDEV_TOOL_CACHE_KEY_H
