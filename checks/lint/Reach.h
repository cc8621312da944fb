// Works out whether a user of the package's Python can cause each finding in an
// op of C++.

#ifndef SAMEDEV_CHECKS_LINT_REACH_H
#define SAMEDEV_CHECKS_LINT_REACH_H

#include "checks/lint/Lint.h"

namespace samedev {

/// The last part of the name by which Python calls an op.
llvm::StringRef calledName(const Op &Callee);

/// Sets `AffectedOp::Reached`, and adds notes that say why. An error that is
/// ruled out becomes a warning. `Python` has the files that may lead to the ops
/// with findings, and `Native` those of C++. `IsMentioned` says whether any
/// Python of the project has a name.
void findReach(Report &R, llvm::ArrayRef<ParsedFile> Python,
               llvm::ArrayRef<ParsedFile> Native, const LintOptions &Options,
               llvm::function_ref<bool(llvm::StringRef)> IsMentioned);

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_REACH_H
