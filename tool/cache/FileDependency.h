// What a parse depends on: a query that it made of the file system, with the
// answer. While all its queries get the same answers, a parse would give the
// same facts. No query is for a time.

#ifndef SAMEDEV_TOOL_CACHE_FILEDEPENDENCY_H
#define SAMEDEV_TOOL_CACHE_FILEDEPENDENCY_H

#include "checks/support/Archive.h"
#include "llvm/Support/ErrorOr.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <memory>
#include <string>
#include <vector>

namespace samedev {

enum class FileQuery : uint8_t {
  Kind,       ///< Is it a file, a folder, or absent?
  Contents,   ///< What are its bytes?
  Directives, ///< What are its preprocessor directives?
  Listing,    ///< Which names does the folder hold?
  Target,     ///< Where does the path lead, from the nearest prefix?
  Spelling,   ///< What is the path, with no prefix taken out?
};

struct FileDependency {
  std::string Path;
  FileQuery Query = FileQuery::Kind;
  Digest Answer;

  auto operator<=>(const FileDependency &) const = default;
};
SAMEDEV_FIELDS(FileDependency, Path, Query, Answer)

/// Thousands of dependencies of library headers, which many parses have in
/// common.
struct SharedDependencies {
  Digest Id;
  /// Sorted.
  std::vector<FileDependency> Dependencies;
};

/// All that a file's facts depend on, besides its flags and the tool.
struct ParseDependencies {
  std::vector<FileDependency> OwnFiles;
  /// Null if the parse did not end, so that nothing is known.
  std::shared_ptr<const SharedDependencies> LibraryFiles;
};

Digest kindAnswer(const llvm::ErrorOr<llvm::vfs::Status> &Found);
Digest absentAnswer();
Digest directivesAnswer(llvm::StringRef Text);

/// Asks the real file system. It never waits on a pipe or reads a device.
Digest queryFile(FileQuery Query, llvm::StringRef Path,
                 const PathPrefixMap &Prefixes = {});

} // namespace samedev

#endif // SAMEDEV_TOOL_CACHE_FILEDEPENDENCY_H
