// Names this build of samedev, so that it reads no other build's facts.

#ifndef SAMEDEV_TOOL_CACHE_STAMP_H
#define SAMEDEV_TOOL_CACHE_STAMP_H

#include "llvm/ADT/StringRef.h"

namespace samedev {

/// A hash of all the sources of checks/ and tool/. Stamp.cmake defines it.
llvm::StringRef sourceStamp();

} // namespace samedev

#endif // SAMEDEV_TOOL_CACHE_STAMP_H
