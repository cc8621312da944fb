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

  /// Counts a node, and returns whether the budget covers it.
  bool spend() {
    ++Nodes;
    return effort() <= EffortLimit && T.count() <= TermLimit;
  }

  /// Lets the next entry point take as many steps as the first.
  void renew() {
    EffortLimit = effort() + MaxEffort;
    TermLimit = T.count() + MaxTerms;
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
