// The libraries that extensions build on: how their headers are
// known, and where they get installed.

#ifndef SAMEDEV_TOOL_TOOLCHAIN_LIBRARIES_H
#define SAMEDEV_TOOL_TOOLCHAIN_LIBRARIES_H

#include "tool/toolchain/PythonEnvironment.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace samedev {

/// `Header` is a name as it is included.
bool isTorchHeader(llvm::StringRef Header);
bool isCudaHeader(llvm::StringRef Header);

/// One that only some extensions build on.
struct Library {
  llvm::StringRef Name;
  /// How the names of its headers begin.
  std::vector<llvm::StringRef> Prefixes;
  /// A header that every version has.
  llvm::StringRef Marker;
  /// Below the root of a copy. The first holds the marker.
  std::vector<llvm::StringRef> Folders;
  /// Environment variables that may name a root.
  std::vector<llvm::StringRef> Variables;
  /// The root within a Python environment's packages.
  llvm::StringRef Package;
  /// A word in the path of a submodule that is a copy.
  llvm::StringRef Submodule;
  llvm::StringRef HowToInstall;
};

llvm::ArrayRef<Library> allLibraries();

/// Null if the header is none of these libraries'.
const Library *findLibraryOf(llvm::StringRef Header);

/// The include folders of the copy that the environment offers; none if there
/// is no such copy. `MayAsk` is that of `PythonEnvironment::findPackage`.
std::vector<std::string> findInstalled(const Library &Wanted,
                                       PythonEnvironment &Python, bool MayAsk);

} // namespace samedev

#endif // SAMEDEV_TOOL_TOOLCHAIN_LIBRARIES_H
