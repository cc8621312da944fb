// Questions about paths and folders. Inside the tool every path is absolute.

#ifndef SAMEDEV_TOOL_FILES_PATHS_H
#define SAMEDEV_TOOL_FILES_PATHS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <string>
#include <vector>

namespace samedev {

/// `Path` as seen from `Folder`, without `.` and `..` parts.
std::string joinPath(llvm::StringRef Folder, const llvm::Twine &Path);

/// Absolute, and free of symbolic links if the path exists.
std::string canonicalPath(llvm::StringRef Path);

/// Absolute, with its symbolic links as the user wrote them.
std::string absolutePath(llvm::StringRef Path);

/// Absolute, and free of links among its folders. A file that is a link keeps
/// its own name and folder, since a compiler goes by those.
std::string resolveFolders(llvm::StringRef File);

/// The canonical path of a file whose folders are resolved already.
std::string followLink(llvm::StringRef File);

/// Canonical.
llvm::StringRef workingFolder();
/// The one way to change it. No other thread may be running.
std::error_code enterFolder(llvm::StringRef Folder);

/// Whether it is a Python file, by its name.
inline bool isScript(llvm::StringRef Path) { return Path.ends_with(".py"); }

bool isDanglingLink(llvm::StringRef Path);

/// Whether `Path` is `Folder` or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// Relative to the working folder if it lies under it, else absolute.
std::string displayPath(llvm::StringRef Path);

bool hasFile(llvm::StringRef Folder, const llvm::Twine &Name);

/// The entries whose names begin with `Prefix`, sorted. None if the folder
/// cannot be read.
std::vector<std::string> listFolder(llvm::StringRef Folder,
                                    llvm::StringRef Prefix = "");

} // namespace samedev

#endif // SAMEDEV_TOOL_FILES_PATHS_H
