// A finding of one op, before it is merged with those of other ops.

#ifndef SAMEDEV_CHECKS_REPORT_PENDINGFINDING_H
#define SAMEDEV_CHECKS_REPORT_PENDINGFINDING_H

#include "checks/report/Report.h"
#include "checks/report/Rules.h"
#include "llvm/ADT/Twine.h"

namespace samedev {

/// Formats in which `{0}` stands for a list of names.
struct ListWording {
  std::string One;
  std::string Several;
};

/// Those of one rule at one place, with one `After`, become one `Finding`.
struct PendingFinding {
  RuleId Rule = RuleId::UnverifiedOp;
  Position Where;
  std::string Function;
  /// The message is these two with "op 'name'" between them.
  std::string Before;
  std::string After;
  /// In place of `Before`, tensors to name, and how to word any list of them.
  std::vector<std::string> Names;
  ListWording Word;
  std::vector<Note> Notes;
  std::vector<std::string> Tensors;
  std::optional<plan::FixPlan> Plan;
  /// If `Where` is in the body of a macro, the uses that have the fault.
  std::vector<Position> Uses;
  std::optional<FaultCondition> Condition;
  /// The index of the other Python op under which the fault lies, or -1.
  int64_t InnerOp = -1;
  /// It is no worse than this, nor than its rule's.
  Severity Level = Severity::Error;
};

/// Words the finding as a doubt: "cannot verify op 'name': " and the reason.
inline void wordAsDoubt(PendingFinding &Doubt, llvm::StringRef Why) {
  Doubt.Rule = RuleId::UnverifiedOp;
  Doubt.Before = "cannot verify ";
  Doubt.After = (": " + Why).str();
}

} // namespace samedev

#endif // SAMEDEV_CHECKS_REPORT_PENDINGFINDING_H
