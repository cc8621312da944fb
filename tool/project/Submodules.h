// Finds the empty git submodule that would hold a missing header.

#ifndef SAMEDEV_TOOL_PROJECT_SUBMODULES_H
#define SAMEDEV_TOOL_PROJECT_SUBMODULES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace samedev {

/// The first of the submodules that has the word in its name, in any case.
/// Empty if none has, or if the word is.
std::string submoduleNamed(llvm::ArrayRef<std::string> Submodules,
                           llvm::StringRef Word);

/// The first whose name is like a part of the header's, or else the first in
/// which one of the include folders lies. Empty if there is none.
std::string submoduleFor(llvm::ArrayRef<std::string> Submodules,
                         llvm::StringRef Header,
                         llvm::ArrayRef<llvm::StringRef> IncludeFolders);

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_SUBMODULES_H
