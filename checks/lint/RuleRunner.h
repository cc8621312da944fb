// Runs the rules on one trace, as far as the solver's budget allows.

#ifndef SAMEDEV_CHECKS_LINT_RULERUNNER_H
#define SAMEDEV_CHECKS_LINT_RULERUNNER_H

#include "checks/lint/Lint.h"
#include "checks/lint/TraceDump.h"

namespace samedev {

inline bool isDoubt(const RuleFinding &F) {
  return F.Text.Rule == RuleId::UnverifiedOp;
}

/// Adds the findings to `C`, with a doubt if any part of the trace is left
/// undecided. `Dump` may be null.
void runRules(analysis::RunContext &Run,
              llvm::ArrayRef<const ParsedFile *> Files,
              const analysis::EntryPoint &Op, RuleContext &C,
              const LintOptions &Options, TraceDump *Dump);

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_RULERUNNER_H
