// Completes a source's flags: with the user's, with folders for its includes,
// and with guesses where the build is not known.

#ifndef SAMEDEV_TOOL_PROJECT_UNITBUILDER_H
#define SAMEDEV_TOOL_PROJECT_UNITBUILDER_H

#include "tool/compilation/FolderOwners.h"
#include "tool/compilation/IncludeFolders.h"
#include "tool/project/Project.h"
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
  IncludeClosure followIncludes(const BuildCommand &Command,
                                const std::string &Root);

  /// Without its `Id`.
  Unit makeUnit(const BuildCommand &Command, const std::string &Root,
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
  CompileFlags flagsOf(const BuildCommand &Command, const Checkout &Home,
                       const IncludeClosure &Closure);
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
