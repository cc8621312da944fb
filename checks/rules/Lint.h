// Links the files' facts, finds the ops, and runs the rules on each.

#ifndef SAMEDEV_CHECKS_RULES_LINT_H
#define SAMEDEV_CHECKS_RULES_LINT_H

#include "checks/facts/Facts.h"
#include "checks/rules/Report.h"
#include "checks/rules/Rules.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace samedev {

struct LintOptions {
  /// The rules whose findings are reported.
  std::vector<const Rule *> Rules;
  /// Whether a one-line check must also name the tensors that an op never uses.
  bool Strict = false;
  /// Whether to fill in `Op::Tensors`, which takes further proofs.
  bool ExplainTensors = false;
  unsigned Jobs = 1;
};

Report lint(llvm::ArrayRef<facts::FileFacts> Files, const LintOptions &Options);

} // namespace samedev

#endif // SAMEDEV_CHECKS_RULES_LINT_H
