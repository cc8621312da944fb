// Writes the compilation database that clang-tidy and clangd need, for a
// project whose build writes none that Clang can use.

#ifndef SAMEDEV_TOOL_EDITOR_COMPILECOMMANDS_H
#define SAMEDEV_TOOL_EDITOR_COMPILECOMMANDS_H

#include "tool/project/Project.h"

namespace samedev {

/// The headers that are embedded in samedev go to a folder beside the file. It
/// refuses to replace a database that something else wrote. It yields the
/// number of commands, which is one for each source that is a file.
llvm::Expected<size_t> writeCompileCommands(llvm::StringRef Path,
                                            const Project &Proj);

} // namespace samedev

#endif // SAMEDEV_TOOL_EDITOR_COMPILECOMMANDS_H
