// Gathers the input of the second stage, and refuses what would give half a
// verdict or an old one.

#ifndef SAMEDEV_TOOL_STAGES_LINK_H
#define SAMEDEV_TOOL_STAGES_LINK_H

#include "tool/parse/Parse.h"
#include "tool/settings/RuleSelection.h"
#include "tool/settings/Waivers.h"
#include <map>

namespace samedev {

struct Gathered {
  /// Sorted by source, with no `Bases`.
  ParsedProject Parsed;
  /// Those that the digests go with.
  PathPrefixMap Prefixes;
  /// What the project's settings chose.
  RuleChoice Rules;
  Waivers Waived = {};
  /// The text of each file that holds suppressions.
  std::map<std::string, std::string> Commented = {};
  std::vector<std::string> Roots = {};
};

llvm::Expected<Gathered> gatherBundles(llvm::ArrayRef<std::string> Paths);

} // namespace samedev

#endif // SAMEDEV_TOOL_STAGES_LINK_H
