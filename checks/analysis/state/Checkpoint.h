// A point of a run to return to. What is only ever learnt stays: which
// functions were entered, what was allocated or exposed, and the budget that
// was spent.

#ifndef SAMEDEV_CHECKS_ANALYSIS_STATE_CHECKPOINT_H
#define SAMEDEV_CHECKS_ANALYSIS_STATE_CHECKPOINT_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

class Checkpoint {
public:
  explicit Checkpoint(RunContext &R)
      : R(R), Then(R.M.Now), Jumps(R.M.jumpMark()), Log(R.Log.mark()),
        Summaries(R.Summaries.size()), Ops(R.Ops.size()) {}

  const State &state() const { return Then; }

  /// Returns to the paths and the memory. What has been recorded since stands,
  /// as for a branch that never joins again.
  void resume() const { R.M.Now = Then; }

  /// Undoes a trial: it is as if nothing had run since.
  void rollBack() const {
    resume();
    R.M.dropJumps(Jumps);
    R.Log.rollBack(Log);
    R.Summaries.truncate(Summaries);
    R.Ops.truncate(Ops);
  }

private:
  RunContext &R;
  State Then;
  uint64_t Jumps;
  EventLog::Mark Log;
  size_t Summaries;
  size_t Ops;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_STATE_CHECKPOINT_H
