// Parses JSON that a user may have edited.

#ifndef SAMEDEV_TOOL_FILES_JSONFILE_H
#define SAMEDEV_TOOL_FILES_JSONFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/JSON.h"

namespace samedev {

/// Hands the value to `Read`. Bytes that are not UTF-8 are replaced.
llvm::Error
readJson(llvm::StringRef Text,
         llvm::function_ref<llvm::Error(const llvm::json::Value &)> Read);

} // namespace samedev

#endif // SAMEDEV_TOOL_FILES_JSONFILE_H
