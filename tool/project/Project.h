// Turns the paths on the command line into translation units, each with the
// flags that its CUDA build would give it.

#ifndef SAMEDEV_TOOL_PROJECT_PROJECT_H
#define SAMEDEV_TOOL_PROJECT_PROJECT_H

#include "checks/facts/Facts.h"
#include "tool/project/Exclusions.h"
#include "tool/project/Flags.h"
#include "tool/project/Sources.h"
#include "tool/project/Toolchain.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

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
  Exclusions Excluded;
  /// What becomes of unknown flags among `Flags`.
  UnknownFlags Trust = UnknownFlags::Keep;
  /// If it is set, no header is searched for.
  std::optional<Toolchain> KnownTools = {};
};

struct Unit {
  std::string Path;
  /// Without the toolchain's folders. The language and standard are set.
  CompileFlags Flags;
  /// Whether the flags come from a database, and are no guess.
  bool IsListed = false;
  /// Flags that are tried if the file has an error without them.
  std::vector<std::string> SpareMacros = {};
  /// Why the file is not worth handing to Clang.
  std::optional<facts::Failure> Defect = {};

  bool isCuda() const { return Flags.IsCuda.value_or(false); }
};

struct Project {
  Toolchain Tools;
  std::vector<std::string> CompilerFolders;
  /// Sorted by path.
  std::vector<Unit> Units;
  std::vector<std::string> Roots;
  std::vector<std::string> Switches;
  std::vector<Omission> Omitted;
  /// What is amiss, and yet lets the run go on.
  std::vector<std::string> Warnings;
};

/// `CompilerFolders` are those that the compiler searches unasked. It is an
/// error if a path holds no source.
llvm::Expected<Project>
discoverProject(const ProjectOptions &Options,
                llvm::ArrayRef<std::string> CompilerFolders);

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_PROJECT_H
