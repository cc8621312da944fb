// Works out a source's flags: from the database if that lists it, and else from
// its includes and from setup.py.

#ifndef SAMEDEV_TOOL_PROJECT_UNITBUILDER_H
#define SAMEDEV_TOOL_PROJECT_UNITBUILDER_H

#include "tool/compilation/FolderOwners.h"
#include "tool/compilation/IncludeFolders.h"
#include "tool/project/Project.h"
#include "tool/project/Selection.h"
#include <map>

namespace samedev {

class UnitBuilder {
public:
  /// `Proj` must have its toolchain, and by `makeUnit` its switches.
  UnitBuilder(const Project &Proj, const CompileFlags &UserFlags, bool TakesHip,
              Tree &Files, SourceScanCache &Scans)
      : Proj(Proj), UserFlags(UserFlags), TakesHip(TakesHip), Files(Files),
        Scans(Scans) {}

  /// Finds the source's headers, and their folders if no database lists it.
  IncludeClosure followIncludes(llvm::StringRef Path,
                                const SelectedSource &File);

  Unit makeUnit(const std::string &Path, const SelectedSource &File,
                const IncludeClosure &Closure);

private:
  /// What is worked out once for each root.
  struct Checkout {
    IncludeResolver Resolver;
    FolderOwners Owners;
    std::vector<std::string> NvccMacros;
    std::vector<std::string> ScriptMacros;
  };

  Checkout &checkoutAt(const std::string &Root);
  std::optional<FailedFile> findReadError(llvm::StringRef Path,
                                          llvm::StringRef Header);

  const Project &Proj;
  const CompileFlags &UserFlags;
  bool TakesHip;
  Tree &Files;
  SourceScanCache &Scans;
  std::map<std::string, Checkout> Checkouts;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_UNITBUILDER_H
