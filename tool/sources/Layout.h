// The shape of a checkout: where its root is, and which folders hold code that
// is not the project's own.

#ifndef SAMEDEV_TOOL_SOURCES_LAYOUT_H
#define SAMEDEV_TOOL_SOURCES_LAYOUT_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>
#include <vector>

namespace samedev {

enum class FolderKind : uint8_t { Own, Vendored, Build, Environment, Hidden };

/// Judges the folder itself, whatever it lies in.
FolderKind classifyFolder(llvm::StringRef Folder);

/// Whether the folder is known for the output of a tool, or for a library that
/// is no extension. Of any other folder, the kind is a guess.
bool holdsNoOwnOps(llvm::StringRef Folder);

/// Whether the folder is a checkout, or has a Python build file.
bool isProjectRoot(llvm::StringRef Folder);

/// The enclosing checkout, else the nearest folder with a Python build file,
/// else the top of a CMake tree, else `Fallback`.
std::string findRoot(llvm::StringRef Folder, llvm::StringRef Fallback);

/// The top of the enclosing git checkout, or else the folder itself.
std::string findCheckout(llvm::StringRef Folder);

/// The submodules of the checkout that have no files.
std::vector<std::string> findEmptySubmodules(llvm::StringRef Root);

} // namespace samedev

#endif // SAMEDEV_TOOL_SOURCES_LAYOUT_H
