// Makes one file of <samedev/torch.h> and all that it includes, for a project
// to keep beside its sources.

#ifndef SAMEDEV_TOOL_FIX_VENDOREDHEADER_H
#define SAMEDEV_TOOL_FIX_VENDOREDHEADER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace samedev {

inline constexpr llvm::StringLiteral RuntimeHeader = "samedev/torch.h";

std::string vendoredHeader();
std::string vendoredPath(llvm::StringRef Folder);

/// Writes it to that path. Of what is there already, it
/// replaces only a copy that it has written itself.
llvm::Error vendorHeader(llvm::StringRef Folder);

} // namespace samedev

#endif // SAMEDEV_TOOL_FIX_VENDOREDHEADER_H
