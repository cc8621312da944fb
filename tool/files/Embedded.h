// The files that are embedded in the binary, so that it works wherever it is
// moved: the rules' pages under `rules/`, the report's templates under
// `html/`, and headers under `include/`.

#ifndef SAMEDEV_TOOL_FILES_EMBEDDED_H
#define SAMEDEV_TOOL_FILES_EMBEDDED_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace samedev {

struct EmbeddedFile {
  llvm::StringRef Name;
  /// Followed by a null byte.
  llvm::StringRef Contents;
};

llvm::ArrayRef<EmbeddedFile> embeddedFiles();

/// Empty if there is none of that name.
inline llvm::StringRef embeddedFile(llvm::StringRef Name) {
  for (const EmbeddedFile &File : embeddedFiles())
    if (File.Name == Name)
      return File.Contents;
  return "";
}

/// Where the embedded headers appear to Clang.
inline constexpr llvm::StringLiteral EmbeddedHeaders =
    "/samedev-builtin/include";

} // namespace samedev

#endif // SAMEDEV_TOOL_FILES_EMBEDDED_H
