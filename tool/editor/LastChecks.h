// How a project was lately checked. With that, a tool that is given one file
// finds the other sources, and the flags under which their facts are cached.

#ifndef SAMEDEV_TOOL_EDITOR_LASTCHECKS_H
#define SAMEDEV_TOOL_EDITOR_LASTCHECKS_H

#include "tool/cache/Store.h"
#include "tool/driver/Request.h"

namespace samedev {

struct LastCheck {
  /// The working folder, from which the paths below are taken.
  std::string Folder;
  std::vector<std::string> Paths;
  std::string Database;
  std::vector<std::string> Flags;
  std::string SettingsFile;
  /// An editor's environment seldom leads to the same headers.
  Toolchain Tools;
};

void rememberCheck(const Request &Args, const Project &Proj, CacheStore &Store);

/// Those of the projects above the file whose headers are still there: the
/// nearest project first, and of each the latest first.
std::vector<LastCheck> recallChecks(llvm::StringRef File,
                                    const CacheStore &Store);

} // namespace samedev

#endif // SAMEDEV_TOOL_EDITOR_LASTCHECKS_H
