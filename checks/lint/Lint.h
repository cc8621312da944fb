// Judges each module of a project, and makes one report of them.

#ifndef SAMEDEV_CHECKS_LINT_LINT_H
#define SAMEDEV_CHECKS_LINT_LINT_H

#include "checks/parsed/ParsedFile.h"
#include "checks/report/Report.h"
#include "checks/report/Rules.h"
#include "checks/support/Digest.h"
#include "checks/support/PathPrefixMap.h"
#include "llvm/ADT/ArrayRef.h"
#include <functional>
#include <vector>

namespace samedev {

struct LintOptions {
  /// The rules whose findings are reported.
  std::vector<const Rule *> Rules;
  /// Whether a pack check must also name the tensors that an op never uses.
  bool Strict = false;
  /// Whether to fill in `Op::Tensors`, which takes further proofs.
  bool ExplainTensors = false;
  unsigned Jobs = 1;
  /// Whether files are missing, so that a function with no caller may have one.
  bool IsPartial = false;
  /// Finds a name in the project's sources that are not among the files.
  std::function<std::optional<Position>(llvm::StringRef)> MentionOf =
      [](llvm::StringRef) { return std::nullopt; };
  /// The functions of C libraries that the ops of Python went through, sorted.
  std::vector<Position> FollowedByPython;
  /// How much memory loading, and each op's analysis, may take. Zero is no
  /// limit.
  unsigned OpMebibytes = 0;
  /// The name of the ops whose traces go into `Report::Traces`. Empty for all.
  std::optional<std::string> TracedOp;
  /// For tests, the function of an op or a module whose process is to crash.
  std::string CrashIn;

  bool traces(llvm::StringRef Op) const {
    return TracedOp && (TracedOp->empty() || *TracedOp == Op);
  }
};

/// How much of a run was new work, and how much came from the cache.
struct CacheCounts {
  /// Ops.
  size_t Judged = 0;
  size_t Reused = 0;
  /// The answers that the judged ops needed from Z3.
  size_t NewAnswers = 0;
};

/// Carries verdicts between runs on the same paths with the same options. It
/// changes no report.
struct CachedVerdicts {
  const PathPrefixMap &Prefixes;
  /// For each file, a digest of its facts.
  llvm::ArrayRef<Digest> Facts;
  /// What an earlier run left here, or nothing. This run's replaces it.
  std::string Bytes = {};
  CacheCounts Counts = {};
};

/// It forks, so no other thread may be running.
Report lint(llvm::ArrayRef<ParsedFile> Files, const LintOptions &Options,
            CachedVerdicts &Earlier);

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_LINT_H
