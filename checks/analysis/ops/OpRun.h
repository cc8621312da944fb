// Runs one op on arbitrary arguments.

#ifndef SAMEDEV_CHECKS_ANALYSIS_OPS_OPRUN_H
#define SAMEDEV_CHECKS_ANALYSIS_OPS_OPRUN_H

#include "checks/analysis/ops/OpDiscovery.h"

namespace samedev::analysis {

class OpRun {
public:
  /// It gets the budgets divided by `BudgetDivisor`.
  OpRun(const Extension &E, const EntryPoint &Op, unsigned BudgetDivisor);

  RunContext &context() { return R; }
  /// The op's own trace, then those of the backward passes that it sets up.
  llvm::ArrayRef<Trace> traces() const { return Traces; }

private:
  void run(const EntryPoint &Op, const LinkedFunction &F);

  Interpreter Calls;
  RunContext &R = Calls.context();
  std::vector<Trace> Traces;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_OPS_OPRUN_H
