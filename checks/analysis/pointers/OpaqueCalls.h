// Says what a call may do whose code cannot be seen.

#ifndef SAMEDEV_CHECKS_ANALYSIS_POINTERS_OPAQUECALLS_H
#define SAMEDEV_CHECKS_ANALYSIS_POINTERS_OPAQUECALLS_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// Records that `Why` hides what happens to the current device, and to any
/// tensors, memory, streams or functions among the arguments. Returns an
/// unknown result.
Term callOpaque(RunContext &R, llvm::ArrayRef<Operand> Arguments,
                const Operand &Result, const std::string &Why,
                const LinkedFunction *F = nullptr);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_POINTERS_OPAQUECALLS_H
