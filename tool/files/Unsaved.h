// Text that stands in for a file's, throughout this process: an editor's
// buffer, a fix that is not written yet, or a source that a script composes.

#ifndef SAMEDEV_TOOL_FILES_UNSAVED_H
#define SAMEDEV_TOOL_FILES_UNSAVED_H

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>

namespace samedev {

/// The file must exist, and no other thread may be running.
void setUnsaved(llvm::StringRef Path, std::string Bytes);

/// The same for a path at which there is no file.
void setComposed(llvm::StringRef Path, std::string Bytes);

/// The real files, with the unsaved text in place, by whichever name.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> currentFiles();

/// A file's bytes there. It is quicker than opening it there, which also works
/// out its real path.
llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
readCurrent(llvm::StringRef Path);

} // namespace samedev

#endif // SAMEDEV_TOOL_FILES_UNSAVED_H
