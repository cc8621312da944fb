// Bounds one op's run by a count of steps, which is the same on every machine.

#ifndef SAMEDEV_CHECKS_ANALYSIS_STATE_BUDGET_H
#define SAMEDEV_CHECKS_ANALYSIS_STATE_BUDGET_H

#include "checks/symbolic/Terms.h"

namespace samedev::analysis {

class Budget {
public:
  explicit Budget(const Terms &T) : T(T) { renew(); }

  /// A step is a node that is run or a term that is asked for.
  uint64_t effort() const { return Nodes + T.effort(); }

  void countNode() { ++Nodes; }
  bool isSpent() const {
    return effort() > EffortLimit || T.count() > TermLimit;
  }

  /// Gives the next entry point a budget of its own, or that part of one.
  void renew(unsigned Divisor = 1) {
    EffortLimit = effort() + (MaxEffort / Divisor);
    TermLimit = T.count() + (MaxTerms / Divisor);
  }

private:
  // docs/internals/analysis.md states both limits.
  static constexpr uint64_t MaxEffort = 20'000'000;
  static constexpr size_t MaxTerms = 3'000'000;

  const Terms &T;
  uint64_t Nodes = 0;
  uint64_t EffortLimit = 0;
  size_t TermLimit = 0;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_STATE_BUDGET_H
