// What a rule is given of one op: the queries, and a place for its findings.

#ifndef SAMEDEV_CHECKS_RULES_RULECONTEXT_H
#define SAMEDEV_CHECKS_RULES_RULECONTEXT_H

#include "checks/queries/OpQueries.h"
#include "checks/report/PendingFinding.h"
#include "llvm/ADT/SetVector.h"
#include <deque>
#include <functional>

namespace samedev {

/// What comes of a fault. It decides the finding's severity and its example.
enum class Harm : uint8_t {
  /// No call goes wrong.
  None,
  /// The work gets memory that is not the current device's.
  ForeignMemory,
  ForeignStream,
  ForeignProperty,
  /// The work's device was not set up.
  MissingSetup,
  /// The work gets what an earlier call kept for another device.
  StaleState,
  /// The setup is skipped, since an earlier call did it for another device.
  SkippedSetup,
  HostAccess,
  /// The op's own side stream races with the current one.
  Race,
  /// The default stream races with the current one, if they differ.
  SideStreamRace,
  ChangedDevice,
  WrongElements,
};

/// Why there is a finding: the op goes wrong if it reaches the event while the
/// condition holds.
struct Fault {
  const analysis::Event *At = nullptr;
  analysis::Term Condition = nullptr;
  Harm Does = Harm::None;
};

/// A finding, with what lasts only as long as the op's terms do.
struct RuleFinding {
  PendingFinding Text;
  /// Null for a doubt.
  Fault Cause;
  std::function<std::optional<plan::FixPlan>()> PlanFix = nullptr;
};

class RuleContext : public OpQueries {
public:
  RuleContext(analysis::RunContext &Run,
              llvm::ArrayRef<const ParsedFile *> Files,
              const analysis::Trace &Op, bool Strict)
      : OpQueries(Run, Files, Op), Strict(Strict) {}

  /// Starts a finding of the running rule, in the innermost function of
  /// `Stack`.
  PendingFinding &report(Fault Cause, analysis::Site Where,
                         const analysis::StackFrame *Stack);
  /// Makes the op unverified.
  PendingFinding &doubt(analysis::Site Where, const analysis::StackFrame *Stack,
                        llvm::StringRef Why);
  /// The same, once for each reason, where a rule can neither prove nor rule
  /// out its fault.
  void doubt(const Event &E, const std::string &Why);
  /// Says how to fix the newest finding. `Plan` runs once all verdicts are in,
  /// so that its questions cannot use up their budget.
  void planFix(std::function<std::optional<plan::FixPlan>()> Plan) {
    Findings.back().PlanFix = std::move(Plan);
  }

  /// Whether the running rule has a finding there already.
  bool isReported(analysis::Site Where) const;
  /// Adds the event's use of a macro to the finding in its body, if there is
  /// one.
  void noteUse(const Event &E);

  /// Whether a pack check must also name the tensors that the op never uses.
  const bool Strict;
  RuleId Running = RuleId::UnverifiedOp;
  std::deque<RuleFinding> Findings;
  /// The functions that the op needs, and that did not compile.
  llvm::SmallSetVector<const analysis::LinkedFunction *, 2> Broken;
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_RULES_RULECONTEXT_H
