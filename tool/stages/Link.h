// Gathers the input of the second stage, and refuses what would give half a
// verdict or an old one.

#ifndef SAMEDEV_TOOL_STAGES_LINK_H
#define SAMEDEV_TOOL_STAGES_LINK_H

#include "tool/parse/Parse.h"
#include "tool/settings/RuleSelection.h"
#include "tool/settings/SilenceSettings.h"
#include <map>

namespace samedev {

struct LinkInputs {
  /// Sorted by source, with no `Inputs`.
  ParsedProject Parses;
  /// Those that the digests go with.
  PathPrefixMap Prefixes;
  /// What the project's settings chose.
  RuleChoice Rules;
  SilenceSettings Silencing = {};
  /// The text of each file that holds suppressions.
  std::map<std::string, std::string> CommentedFiles = {};
  std::vector<std::string> Roots = {};
};

llvm::Expected<LinkInputs> readBundles(llvm::ArrayRef<std::string> Paths);

} // namespace samedev

#endif // SAMEDEV_TOOL_STAGES_LINK_H
