// What a project's settings say about findings that it lives with.

#ifndef SAMEDEV_TOOL_SETTINGS_SILENCESETTINGS_H
#define SAMEDEV_TOOL_SETTINGS_SILENCESETTINGS_H

#include "checks/support/Archive.h"
#include <string>
#include <vector>

namespace samedev {

struct PathIgnore {
  std::string Glob;
  /// Without their prefix.
  std::vector<std::string> Rules;
};
SAMEDEV_FIELDS(PathIgnore, Glob, Rules)

struct SilenceSettings {
  std::vector<PathIgnore> Ignores;
  /// Where their globs start.
  std::string Folder;
  /// Empty if there is none.
  std::string Baseline;
};
SAMEDEV_FIELDS(SilenceSettings, Ignores, Folder, Baseline)

} // namespace samedev

#endif // SAMEDEV_TOOL_SETTINGS_SILENCESETTINGS_H
