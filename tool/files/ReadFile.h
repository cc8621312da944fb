// Reads the files of a project as text, however they were saved, and says why
// when a file is no text.

#ifndef SAMEDEV_TOOL_FILES_READFILE_H
#define SAMEDEV_TOOL_FILES_READFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <string>

namespace samedev {

constexpr uint64_t MaxTextMebibytes = 64;

/// Fails, without opening the file, if reading it might never end or would take
/// too much memory. In this and the other errors here, the first line is the
/// cause, without the path, and any second one is the hint.
llvm::Error checkReadable(llvm::StringRef Path,
                          uint64_t MaxMebibytes = MaxTextMebibytes);

/// As they are on disk, or unsaved.
llvm::Expected<std::string> readBytes(llvm::StringRef Path,
                                      uint64_t MaxMebibytes = MaxTextMebibytes);

/// The normalised text. Fails if a byte order mark says that it is UTF-16, or
/// if it holds only null bytes.
llvm::Expected<std::string> readText(llvm::StringRef Path,
                                     uint64_t MaxMebibytes = MaxTextMebibytes);

/// The normalised text; none if it cannot be read.
std::string readOrEmpty(llvm::StringRef Path);

} // namespace samedev

#endif // SAMEDEV_TOOL_FILES_READFILE_H
