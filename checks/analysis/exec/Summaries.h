// Reuses what a call did for later calls with the same inputs. A call can be
// reused if it changed nothing outside its frame: then all that it leaves is a
// result, events, and the condition on which it returns.

#ifndef SAMEDEV_CHECKS_ANALYSIS_EXEC_SUMMARIES_H
#define SAMEDEV_CHECKS_ANALYSIS_EXEC_SUMMARIES_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// Runs the function, whose frame is the present one, or replays a summary.
Term runSummarised(RunContext &R, const LinkedFunction &F,
                   llvm::ArrayRef<Term> Values);

/// Runs `Body`, and keeps a summary of it under the key if it can. With
/// `IsAbstract`, that may keep only an abstraction of the result.
Term summarise(RunContext &R, const LinkedFunction &F, Term Key,
               bool IsAbstract, llvm::function_ref<Term()> Body);

Term replay(RunContext &R, const Summary &S);

/// Whether one run of the function must serve all arguments that look alike.
bool isCostly(const RunContext &R, const LinkedFunction &F);

/// A check may depend on what an abstraction leaves out, so a fault that is
/// found in these tensors from here on is not certain.
void approximate(RunContext &R, const LinkedFunction &F,
                 llvm::ArrayRef<Term> Values);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_EXEC_SUMMARIES_H
