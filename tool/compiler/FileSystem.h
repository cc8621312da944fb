// The files as Clang sees them: the real ones, with the project's respelt for
// Clang, and the headers that are embedded in the binary.

#ifndef SAMEDEV_TOOL_COMPILER_FILESYSTEM_H
#define SAMEDEV_TOOL_COMPILER_FILESYSTEM_H

#include "tool/compiler/Narrowing.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace samedev {

/// Files below the `Verbatim` folders are read as they are, but for those that
/// `Narrowed` narrows. It may be null.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
createSourceFileSystem(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Real,
                       std::vector<std::string> Verbatim,
                       const Narrowing *Narrowed);

/// Adds a precompiled header, whose identifier is its path. Its bytes must
/// outlive the result.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withImage(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
          llvm::MemoryBufferRef Image);

} // namespace samedev

#endif // SAMEDEV_TOOL_COMPILER_FILESYSTEM_H
