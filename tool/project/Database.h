// Reads compile_commands.json. Its commands are only read, never run.

#ifndef SAMEDEV_TOOL_PROJECT_DATABASE_H
#define SAMEDEV_TOOL_PROJECT_DATABASE_H

#include "tool/project/Flags.h"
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
};

/// `Path` is the file or its folder. Yields the first command for each C++ or
/// CUDA source.
llvm::Expected<std::vector<DatabaseEntry>> readDatabase(llvm::StringRef Path);

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_DATABASE_H
