// Parses JSON that a user may have edited.

#ifndef SAMEDEV_TOOL_FILES_JSONFILE_H
#define SAMEDEV_TOOL_FILES_JSONFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/JSON.h"

namespace samedev {

/// Bytes that are not UTF-8 are replaced, and deep nesting is refused.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

} // namespace samedev

#endif // SAMEDEV_TOOL_FILES_JSONFILE_H
