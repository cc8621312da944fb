// The packages that hold the third-party headers which extensions often
// include. samedev knows nothing else of these libraries.

#ifndef SAMEDEV_TOOL_PROJECT_PACKAGES_H
#define SAMEDEV_TOOL_PROJECT_PACKAGES_H

#include "llvm/ADT/StringRef.h"

namespace samedev {

struct HeaderPackage {
  llvm::StringRef Library;
  /// How the names of its headers begin, separated by spaces.
  llvm::StringRef Headers;
  /// A word in the name of a submodule that is a copy. Empty if there is none.
  llvm::StringRef Submodule;
  /// On Debian and Ubuntu, and on PyPI. At most one is empty.
  llvm::StringRef Debian;
  llvm::StringRef Pip = "";
  /// Its include folder, if installing it does not make that known.
  llvm::StringRef Folder = "";
};

/// Null if the header is none of these packages'.
const HeaderPackage *findPackageOf(llvm::StringRef Header);

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_PACKAGES_H
