// unjudged-code: accounts for every launch in the sources. Each is judged, dead
// or unjudged, and each cause of the last is a finding.

#ifndef SAMEDEV_CHECKS_RULES_UNJUDGEDCODE_H
#define SAMEDEV_CHECKS_RULES_UNJUDGEDCODE_H

#include "checks/queries/Wording.h"
#include "checks/report/PendingFinding.h"

namespace samedev {

/// What the ops' runs came to. Functions go by their indices.
struct OpCoverage {
  /// Whether an op was to be expected, and none was found.
  bool LacksOps = true;
  /// The functions that some run went through.
  std::vector<int64_t> Followed;
  /// Those that a finding of `unverified-op` stands for.
  std::vector<int64_t> Doubted;
};

/// A place that is compiled several times has the last of its states.
enum class LaunchState : uint8_t { Dead, Judged, Unjudged };

struct LaunchSite {
  Position Where;
  LaunchState State = LaunchState::Dead;
};

/// As `facts::Omission`.
struct OmittedCode {
  Position Where;
  std::string Message;
  uint32_t Launches = 0;
  std::vector<std::string> Macros;
};

/// Those of several modules are joined by appending their lists.
struct LaunchLedger {
  std::vector<LaunchSite> Sites;
  std::vector<PendingFinding> Findings;
  std::vector<OmittedCode> Omitted;
};

/// `MentionOf` finds a name in the project's sources that are not in `P`.
LaunchLedger accountForLaunches(
    const analysis::Program &P, const OpCoverage &Covered,
    llvm::function_ref<std::optional<Position>(llvm::StringRef)> MentionOf);

/// Adds the findings on omitted code, and counts each place once.
LaunchCounts closeLedger(LaunchLedger &Whole);

} // namespace samedev

#endif // SAMEDEV_CHECKS_RULES_UNJUDGEDCODE_H
