// Runs one op on arbitrary arguments.

#ifndef SAMEDEV_CHECKS_ANALYSIS_OPS_OPRUN_H
#define SAMEDEV_CHECKS_ANALYSIS_OPS_OPRUN_H

#include "checks/analysis/ops/OpDiscovery.h"
#include <deque>

namespace samedev::analysis {

class OpRun {
public:
  /// It gets the budgets divided by `BudgetDivisor`. `Answers` may be null.
  OpRun(const Extension &E, const EntryPoint &Op, unsigned BudgetDivisor,
        AnswerCache *Answers, const python::NativeFinder &FindNative = nullptr);

  RunContext &context() { return Runs.back().context(); }
  python::Context &python() { return Runs.back().python(); }
  /// The op's own trace, then those of the backward passes that it sets up.
  llvm::ArrayRef<Trace> traces() const { return Traces; }

private:
  void start(const Extension &E, const EntryPoint &Op, unsigned BudgetDivisor);
  void runNative(const EntryPoint &Op);
  void run(const EntryPoint &Op, const LinkedFunction &F);

  AnswerCache *Answers;
  /// The last counts. Python may take several, and each refers to those before.
  std::deque<Interpreter> Runs;
  std::vector<Trace> Traces;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_OPS_OPRUN_H
