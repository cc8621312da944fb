// Reads compile_commands.json. Its commands are only read, never run.

#ifndef SAMEDEV_TOOL_COMPILATION_DATABASE_H
#define SAMEDEV_TOOL_COMPILATION_DATABASE_H

#include "tool/compilation/Flags.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace samedev {

struct DatabaseEntry {
  std::string Path;
  CompileFlags Flags;
  /// The toolkit that the command's nvcc belongs to, if its path tells.
  std::string CudaRoot;
  /// The folder that the command runs in, if there is no such folder.
  std::string LostFolder;
};

struct Database {
  std::string Path;
  /// The first command for each C++ or CUDA source. There is at least one.
  std::vector<DatabaseEntry> Entries;
  /// The index of each entry, by the canonical path of its source.
  llvm::StringMap<size_t> Indexes;

  /// Null if the source is not listed under any of its names. Its folders must
  /// be resolved.
  const DatabaseEntry *find(llvm::StringRef Source) const;
};

/// `Path` is the file or its folder. With `KeepsRepeats`, a source's later
/// commands are entries too.
llvm::Expected<Database> readDatabase(llvm::StringRef Path,
                                      bool KeepsRepeats = false);

} // namespace samedev

#endif // SAMEDEV_TOOL_COMPILATION_DATABASE_H
