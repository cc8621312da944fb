// Links one module, finds its ops, and runs the rules on each.

#ifndef SAMEDEV_CHECKS_LINT_MODULELINT_H
#define SAMEDEV_CHECKS_LINT_MODULELINT_H

#include "checks/lint/Verdict.h"

namespace samedev {

/// `Earlier` holds this module's verdicts, and the digests of its files. With
/// `NeedsOps`, no launch is taken for dead unless the module has an op.
ModuleResult lintModule(llvm::ArrayRef<ParsedFile> Files,
                        const analysis::Module &M, bool NeedsOps,
                        const LintOptions &Options, CachedVerdicts &Earlier);

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_MODULELINT_H
