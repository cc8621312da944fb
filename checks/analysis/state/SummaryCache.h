// Keeps what calls did, for others with the same inputs. Without it, chains of
// dispatch templates and macros would take exponential time.

#ifndef SAMEDEV_CHECKS_ANALYSIS_STATE_SUMMARYCACHE_H
#define SAMEDEV_CHECKS_ANALYSIS_STATE_SUMMARYCACHE_H

#include "checks/analysis/domain/Trace.h"

namespace samedev::analysis {

/// All that a call leaves which changes nothing outside its frame.
struct Summary {
  /// The cells outside the frame that it read, with their values.
  llvm::SmallVector<std::pair<CellId, Term>> Inputs;
  Term Result = nullptr;
  /// The condition on which it returns.
  Term Returns = nullptr;
  const Path *Entered = nullptr;
  const StackFrame *Stack = nullptr;
  std::vector<Event> Events;
};

class SummaryCache {
public:
  explicit SummaryCache(Machine &M) : M(M) {}

  /// The key for a call with these inputs, in the present loops and handlers.
  Term keyOf(const LinkedFunction &F, llvm::ArrayRef<Term> Inputs) const;
  /// Null unless there is one whose inputs have their present values.
  const Summary *find(Term Key) const;
  void add(Term Key, Summary S);

  size_t size() const { return Order.size(); }
  /// Forgets the summaries made since there were `Count`.
  void truncate(size_t Count);

  /// Notes that the calls in progress do what no summary could repeat.
  void noteSideEffect() { ++SideEffects; }
  uint64_t sideEffects() const { return SideEffects; }

  /// Counts a run of the function, and returns how many it has had.
  unsigned noteRun(const LinkedFunction &F, uint64_t Effort, bool HadEffects);
  /// Whether its runs have taken so much that one must serve many calls.
  bool isCostly(const LinkedFunction &F) const;

private:
  struct Cost {
    unsigned Runs = 0;
    uint64_t Effort = 0;
    /// Whether the last run changed anything outside its frame.
    bool HadEffects = false;
  };

  Machine &M;
  llvm::DenseMap<Term, Summary> Summaries;
  llvm::SmallVector<Term> Order;
  llvm::DenseMap<const LinkedFunction *, Cost> Costs;
  uint64_t SideEffects = 0;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_STATE_SUMMARYCACHE_H
