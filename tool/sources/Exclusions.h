// The globs by which a project's settings leave sources out.

#ifndef SAMEDEV_TOOL_SOURCES_EXCLUSIONS_H
#define SAMEDEV_TOOL_SOURCES_EXCLUSIONS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace samedev {

/// Fails, with the cause, if the text is no glob.
llvm::Error validateGlob(llvm::StringRef Glob);

class Exclusions {
public:
  /// A glob with a slash before its end is a path from `Folder`, and any other
  /// is a name at any depth.
  llvm::Error add(llvm::StringRef Glob, llvm::StringRef Folder);

  /// The first glob that matches the source, or one of its folders below
  /// `Searched`; empty if there is none.
  llvm::StringRef findMatch(llvm::StringRef Source,
                            llvm::StringRef Searched) const;

private:
  struct Pattern {
    std::string Written;
    /// Empty if it matches names.
    std::string Folder;
    /// Text, since a `GlobPattern` does not own its own.
    std::string Glob;
  };

  std::vector<Pattern> Patterns;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_SOURCES_EXCLUSIONS_H
