// All that the search for reach can learn of the C++. It has no line numbers,
// so most edits leave it as it was, and its answers with it.

#ifndef SAMEDEV_CHECKS_LINT_REACHQUERY_H
#define SAMEDEV_CHECKS_LINT_REACHQUERY_H

#include "checks/lint/Fields.h"

namespace samedev {

/// One finding in one op.
struct NativeFault {
  /// Positions in the report.
  size_t Finding = 0;
  size_t Op = 0;
  /// It happens if any of these holds.
  std::vector<FaultCondition> Conditions;
  /// Whether C++ may call the op through the dispatcher.
  bool IsDispatched = false;
};
SAMEDEV_FIELDS(NativeFault, Finding, Op, Conditions, IsDispatched)

struct ReachQuery {
  /// Those of the report, with only what a caller can see of them.
  std::vector<Op> Ops;
  std::vector<NativeFault> Faults;
};
SAMEDEV_FIELDS(ReachQuery, Ops, Faults)

struct ReachOfFault {
  Reach Verdict = Reach::RuledOut;
  std::vector<Note> Notes = {};
  bool IsNeverCalled = false;

  /// Keeps the worse of the two.
  void unite(const ReachOfFault &Other) {
    if (Other.Verdict > Verdict || (Other.Verdict == Verdict && Notes.empty()))
      *this = Other;
  }
};
SAMEDEV_FIELDS(ReachOfFault, Verdict, Notes, IsNeverCalled)

/// The last part of the name by which Python calls an op.
llvm::StringRef calledName(const Op &Callee);

/// `Native` has the files of C++.
ReachQuery makeReachQuery(const Report &R, llvm::ArrayRef<ParsedFile> Native);

/// Sets `AffectedOp::Reached`, and adds notes that say why. An error that is
/// ruled out becomes a warning. There is one answer for each fault.
void applyReach(const ReachQuery &Query, std::vector<ReachOfFault> Answers,
                Report &R);

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_REACHQUERY_H
