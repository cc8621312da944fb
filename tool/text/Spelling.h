// Finds the name that the user probably meant.

#ifndef SAMEDEV_TOOL_TEXT_SPELLING_H
#define SAMEDEV_TOOL_TEXT_SPELLING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace samedev {

/// Empty if none of the known names is near.
llvm::StringRef findNearestName(llvm::ArrayRef<llvm::StringRef> Known,
                                llvm::StringRef Given);

} // namespace samedev

#endif // SAMEDEV_TOOL_TEXT_SPELLING_H
