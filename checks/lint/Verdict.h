// Runs the rules on one op.

#ifndef SAMEDEV_CHECKS_LINT_VERDICT_H
#define SAMEDEV_CHECKS_LINT_VERDICT_H

#include "checks/analysis/ops/OpDiscovery.h"
#include "checks/lint/Lint.h"
#include "checks/report/PendingFinding.h"
#include "checks/rules/UnjudgedCode.h"
#include "checks/symbolic/AnswerCache.h"

namespace samedev {

struct Verdict {
  /// Without its `Id`.
  Op Subject;
  std::vector<PendingFinding> Findings;
  /// The files in which it depends on a function that did not compile.
  std::vector<FailedFile> Broken;
  /// The autograd functions that it applies, by their `forward`.
  std::vector<Position> Applied;
  /// Whether it is a backward pass, which several ops can lead to.
  bool IsBackward = false;
  /// One for each finding. An inner op's finding may take the place of this
  /// op's own, while the call stays one of this op.
  std::vector<std::optional<Example>> Examples = {};
};

struct OpResult {
  /// That on the op, then those on the backward passes that it sets up.
  std::vector<Verdict> Verdicts;
  /// The positions of the files that they rest on.
  std::vector<uint32_t> FilesRead;
  /// By their indices, the functions that may launch and that the op's run went
  /// through, and those that an `unverified-op` finding stands for.
  std::vector<int64_t> Followed = {};
  std::vector<int64_t> Doubted = {};
  /// The text for `--dump-trace`, if it was asked for.
  std::string Dump = {};
  /// For an op of Python, where its run launched.
  std::vector<Position> Launches = {};
  bool TakesTensors = true;
  /// All that its solvers got, and how many of those came from Z3.
  std::vector<analysis::SolverAnswer> Answers = {};
  size_t NewAnswers = 0;
};

/// What is found in one module, or in several.
struct ModuleResult {
  std::vector<Verdict> Verdicts;
  /// The files whose registrations did not compile.
  std::vector<FailedFile> Broken;
  LaunchLedger Launches;
  /// Whether it uses samedev's one-line check.
  bool HasRuntime = false;
  std::string Traces;
  /// The functions of C libraries that the ops of Python went through.
  std::vector<Position> FollowedInC;
  /// Whether a process died, so that another run may end otherwise.
  bool MayChange = false;
  /// Those of the ops of Python, which have no cache entries of their own.
  std::vector<analysis::SolverAnswer> Answers;
};

FailedFile failureOf(const analysis::LinkedFunction &Broken);

/// `Files` are those that the extension's program was linked from. The
/// budgets are divided by `BudgetDivisor`.
OpResult judge(const analysis::Extension &E,
               llvm::ArrayRef<const ParsedFile *> Files,
               const analysis::EntryPoint &Op, const LintOptions &Options,
               const analysis::KnownAnswers &Known, unsigned BudgetDivisor = 1);

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_VERDICT_H
