// Runs the facts of one function's body, on all its paths at once.

#ifndef SAMEDEV_CHECKS_ANALYSIS_EXEC_EVALUATOR_H
#define SAMEDEV_CHECKS_ANALYSIS_EXEC_EVALUATOR_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// Runs the body in a new frame, whose first slots hold the values.
Term evaluateBody(RunContext &R, const LinkedFunction &F,
                  llvm::ArrayRef<Term> Values);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_EXEC_EVALUATOR_H
