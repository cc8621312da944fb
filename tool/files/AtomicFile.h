// Writes a file so that it is either whole or as it was.

#ifndef SAMEDEV_TOOL_FILES_ATOMICFILE_H
#define SAMEDEV_TOOL_FILES_ATOMICFILE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace samedev {

/// The pieces go to a temporary file beside `Path`, which a signal removes.
/// A file that is replaced keeps its permissions, and if possible its owner.
llvm::Error writeAtomically(llvm::StringRef Path,
                            llvm::ArrayRef<llvm::StringRef> Pieces);

/// The same, in a folder that it makes if need be. An error names the file.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Text);

} // namespace samedev

#endif // SAMEDEV_TOOL_FILES_ATOMICFILE_H
