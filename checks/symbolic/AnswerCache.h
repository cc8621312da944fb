// Keeps Z3's answers from one run to the next. An op's questions name no line
// or file, so most edits leave them as they were.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_ANSWERCACHE_H
#define SAMEDEV_CHECKS_SYMBOLIC_ANSWERCACHE_H

#include "checks/support/Archive.h"
#include "llvm/ADT/ArrayRef.h"
#include <unordered_map>

namespace samedev::analysis {

struct SolverAnswer {
  /// A hash of the question, and of all that Z3 was told and asked before it.
  uint64_t History = 0;
  int64_t Value = 0;
};
SAMEDEV_FIELDS(SolverAnswer, History, Value)

class KnownAnswers {
public:
  void add(llvm::ArrayRef<SolverAnswer> Answers) {
    for (const auto &[History, Value] : Answers)
      Values.try_emplace(History, Value);
  }
  std::optional<int64_t> find(uint64_t History) const {
    const auto It = Values.find(History);
    return It == Values.end() ? std::nullopt : std::optional(It->second);
  }

private:
  std::unordered_map<uint64_t, int64_t> Values;
};

/// What the solvers of one op share.
struct AnswerCache {
  const KnownAnswers &Earlier;
  /// All that they have got, from there or from Z3.
  std::vector<SolverAnswer> Used = {};
  /// How many of those came from Z3.
  size_t Misses = 0;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_ANSWERCACHE_H
