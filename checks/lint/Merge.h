// Merges the ops' verdicts into a report, with one finding for each cause.

#ifndef SAMEDEV_CHECKS_LINT_MERGE_H
#define SAMEDEV_CHECKS_LINT_MERGE_H

#include "checks/lint/Verdict.h"

namespace samedev {

/// Sorts `All`, unites the verdicts on one op, and lists the ops in the report.
void addVerdicts(std::vector<Verdict> &All, Report &R);

/// `All` is as `addVerdicts` leaves it. `OfNoOp` are the findings that are
/// about the sources as a whole.
void addFindings(llvm::ArrayRef<Verdict> All,
                 llvm::ArrayRef<PendingFinding> OfNoOp, Report &R);

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_MERGE_H
