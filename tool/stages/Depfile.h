// Tells a build system, in Make's syntax, what extracted facts depend on.

#ifndef SAMEDEV_TOOL_STAGES_DEPFILE_H
#define SAMEDEV_TOOL_STAGES_DEPFILE_H

#include "tool/parse/Parse.h"

namespace samedev {

/// Lists each file that was read, the `Others`, and each of the project's
/// folders in which a new header would hide one of those files.
llvm::Error writeDepfile(llvm::StringRef Path, llvm::StringRef Target,
                         const ParsedProject &Parsed, const Project &Found,
                         llvm::ArrayRef<std::string> Others);

} // namespace samedev

#endif // SAMEDEV_TOOL_STAGES_DEPFILE_H
