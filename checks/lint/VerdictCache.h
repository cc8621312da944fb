// Keeps ops' verdicts from one run to the next. A verdict stands while the op
// is registered as it was, and each file that its run read has the same facts,
// the same links to other files, and the same values in its globals.

#ifndef SAMEDEV_CHECKS_LINT_VERDICTCACHE_H
#define SAMEDEV_CHECKS_LINT_VERDICTCACHE_H

#include "checks/lint/Verdict.h"
#include "checks/support/Archive.h"
#include <map>

namespace samedev {

class VerdictCache {
public:
  VerdictCache(const analysis::Extension &E, const CachedVerdicts &Earlier);

  /// Null if the op must be judged.
  const OpResult *find(const analysis::EntryPoint &Op) const;
  /// Those that any op got before, whether or not its verdict stands.
  const analysis::KnownAnswers &answers() const { return Answers; }

  /// Only what is kept appears in the next `CachedVerdicts`.
  void keep(const analysis::EntryPoint &Op, const OpResult &Outcome);
  std::string bytes() const;

  struct Entry {
    Digest Op;
    Digest Files;
    OpResult Outcome;
  };

private:
  Digest identify(const analysis::EntryPoint &Op) const;
  Digest stateOf(llvm::ArrayRef<uint32_t> Files) const;

  const analysis::Program &P;
  const PathPrefixMap &Prefixes;
  /// For each file, all that a run which reads it can learn of it.
  std::vector<Digest> States;
  /// What bears on every op: the solver, and what loading left in memory that
  /// is no global's.
  Digest Common;
  std::map<Digest, Entry> Known;
  analysis::KnownAnswers Answers;
  std::vector<Entry> Kept;
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_VERDICTCACHE_H
