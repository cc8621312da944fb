// Runs loops. A short one is unrolled. Any other is run once, for an arbitrary
// iteration K, from a state that describes every iteration: the solver is told
// that each earlier iteration ran to its end, and so passed the checks in it.

#ifndef SAMEDEV_CHECKS_ANALYSIS_LOOPS_LOOPEXECUTOR_H
#define SAMEDEV_CHECKS_ANALYSIS_LOOPS_LOOPEXECUTOR_H

#include "checks/analysis/loops/Widening.h"
#include "checks/analysis/state/RunContext.h"
#include <map>

namespace samedev::analysis {

class LoopExecutor {
public:
  explicit LoopExecutor(RunContext &R) : R(R) {}

  void run(const Loop &L);

private:
  bool isTrivial(const Loop &L) const;
  unsigned countIterations(const Loop &L);
  void runIteration(const Loop &L, int64_t Exit);
  void noteIfRestored(Term Saved, const Path *Head);
  void runArbitraryIteration(const Loop &L, int64_t Exit);

  RunContext &R;
  /// What each loop was found to change, which is a good first guess when an
  /// outer loop's body is run again.
  std::map<int64_t, Widening::Plan> Plans;
  /// How many copies of the present code the loops around it make.
  unsigned Copies = 1;
  int64_t NextExit = -2;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_LOOPS_LOOPEXECUTOR_H
