// unjudged-code: accounts for every launch in the sources. Each is judged, dead
// or unjudged, and each cause of the last is a finding.

#ifndef SAMEDEV_CHECKS_RULES_UNJUDGEDCODE_H
#define SAMEDEV_CHECKS_RULES_UNJUDGEDCODE_H

#include "checks/queries/Wording.h"
#include "checks/report/PendingFinding.h"

namespace samedev {

/// What the ops' runs came to. Functions go by their indices.
struct OpCoverage {
  bool HasOps = false;
  /// The functions that some run went through.
  std::vector<int64_t> Followed;
  /// Those that a finding of `unverified-op` stands for.
  std::vector<int64_t> Doubted;
};

struct LaunchLedger {
  LaunchCounts Counts;
  std::vector<PendingFinding> Findings;
};

/// `MentionOf` finds a name in the project's sources that are not in `P`.
LaunchLedger accountForLaunches(
    const analysis::Program &P, const OpCoverage &Covered,
    llvm::function_ref<std::optional<Position>(llvm::StringRef)> MentionOf);

} // namespace samedev

#endif // SAMEDEV_CHECKS_RULES_UNJUDGEDCODE_H
