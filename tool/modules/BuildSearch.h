// Finds a project's build files, and reads them.

#ifndef SAMEDEV_TOOL_MODULES_BUILDSEARCH_H
#define SAMEDEV_TOOL_MODULES_BUILDSEARCH_H

#include "tool/compilation/Database.h"
#include "tool/modules/BuildDescription.h"
#include "tool/sources/PythonScan.h"
#include <map>

namespace samedev {

/// The module is that which PyTorch's build names in each command.
BuildCommand commandOf(const DatabaseEntry &Entry);

/// Reads each project's build once. A compilation database in a usual folder
/// comes first, for the sources that it lists.
class BuildCache {
public:
  BuildCache(Tree &Files, PythonScanCache &Scans)
      : Files(Files), Scans(Scans) {}

  const BuildDescription &at(const std::string &Root);
  /// Those that compile the source, under any of its names.
  llvm::SmallVector<const BuildCommand *, 1>
  commandsFor(const std::string &Root, llvm::StringRef Source);
  /// For a source that no command compiles, the macros that have values in
  /// those for its folder. They are all stand-ins.
  std::vector<std::string> macrosBeside(const std::string &Root,
                                        llvm::StringRef Source);

private:
  struct IndexedBuild {
    BuildDescription Build;
    /// By the canonical path of each source.
    llvm::StringMap<llvm::SmallVector<const BuildCommand *, 1>> Commands;
  };

  const IndexedBuild &read(const std::string &Root);

  Tree &Files;
  PythonScanCache &Scans;
  std::map<std::string, IndexedBuild> Builds;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_MODULES_BUILDSEARCH_H
