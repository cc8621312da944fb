// Tells a build system, in Make's syntax, what extracted facts depend on.

#ifndef SAMEDEV_TOOL_STAGES_DEPFILE_H
#define SAMEDEV_TOOL_STAGES_DEPFILE_H

#include "tool/parse/Parse.h"
#include "tool/project/Discovery.h"

namespace samedev {

/// Lists each file that was read, and each of the project's folders in which a
/// new file would be a source, or hide a header.
llvm::Error writeDepfile(llvm::StringRef Path, llvm::StringRef Target,
                         const ParsedProject &Parses, const Project &Proj,
                         const ProjectOptions &Options,
                         llvm::ArrayRef<std::string> BuildFiles);

} // namespace samedev

#endif // SAMEDEV_TOOL_STAGES_DEPFILE_H
