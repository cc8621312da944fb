// Turns the paths on the command line into translation units.

#ifndef SAMEDEV_TOOL_PROJECT_DISCOVERY_H
#define SAMEDEV_TOOL_PROJECT_DISCOVERY_H

#include "tool/project/Project.h"
#include "tool/sources/Exclusions.h"
#include "llvm/Support/Error.h"

namespace samedev {

struct ProjectOptions {
  std::vector<std::string> Paths;
  /// compile_commands.json or its folder; empty if there is none.
  std::string Database;
  std::string TorchRoot;
  std::string CudaRoot;
  /// The user's compiler flags, which come after all others.
  std::vector<std::string> Flags;
  /// Those of the settings, which `Flags` override.
  CompileFlags ConfiguredFlags;
  Exclusions Excludes;
  /// What becomes of unknown flags among `Flags`.
  UnknownFlags Trust = UnknownFlags::Keep;
  bool ReadsPython = true;
  unsigned Jobs = 1;
  /// If it is set, no header is searched for.
  std::optional<Toolchain> KnownTools = {};
};

/// `CompilerFolders` are those that the compiler searches unasked. It is an
/// error if a path holds no source.
llvm::Expected<Project>
discoverProject(const ProjectOptions &Options,
                llvm::ArrayRef<std::string> CompilerFolders);

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_DISCOVERY_H
