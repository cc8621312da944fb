// The shape of a checkout: where its root is, and which folders hold code that
// is not the project's own.

#ifndef SAMEDEV_TOOL_PROJECT_LAYOUT_H
#define SAMEDEV_TOOL_PROJECT_LAYOUT_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>
#include <vector>

namespace samedev {

enum class FolderKind : uint8_t { Own, Vendored, Build, Environment, Hidden };

/// Judges the folder itself, whatever it lies in.
FolderKind classifyFolder(llvm::StringRef Folder);

/// Whether `Path` is, or lies in, a vendored folder or an environment below
/// `Root`.
bool isForeign(llvm::StringRef Path, llvm::StringRef Root);

/// The enclosing checkout, else the nearest folder with a Python build file,
/// else the top of a CMake tree, else `Fallback`.
std::string findRoot(llvm::StringRef Folder, llvm::StringRef Fallback);

/// The submodules of the checkout that have no files.
std::vector<std::string> findEmptySubmodules(llvm::StringRef Root);

/// Visits the files below `Top` in sorted order, in the folders that `Enter`
/// accepts. Links are followed, but no folder is entered twice.
void walkFolder(llvm::StringRef Top,
                llvm::function_ref<bool(llvm::StringRef)> Enter,
                llvm::function_ref<void(llvm::StringRef)> Visit);

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_LAYOUT_H
