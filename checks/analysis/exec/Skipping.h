// Skips the calls that only compute on the host, and makes their outputs
// unknown.

#ifndef SAMEDEV_CHECKS_ANALYSIS_EXEC_SKIPPING_H
#define SAMEDEV_CHECKS_ANALYSIS_EXEC_SKIPPING_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// The result of a call that only loops over numbers, or null for any other.
Term skipArithmetic(RunContext &R, const LinkedFunction &F,
                    llvm::ArrayRef<Term> Values);

/// The result of a call that computes at length on the host, or null for any
/// other. Only for an op that has no launch to give its pointers to.
Term skipHostCode(RunContext &R, const LinkedFunction &F,
                  llvm::ArrayRef<Term> Values);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_EXEC_SKIPPING_H
