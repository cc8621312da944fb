// Keeps ops' verdicts from one run to the next. A verdict stands while the op
// is registered as it was, and each file that its run read has the same facts,
// the same links to other files, and the same values in its globals.

#ifndef SAMEDEV_CHECKS_LINT_VERDICTCACHE_H
#define SAMEDEV_CHECKS_LINT_VERDICTCACHE_H

#include "checks/lint/Verdict.h"
#include "checks/support/Archive.h"
#include <map>

namespace samedev {

class Memo {
public:
  Memo(const analysis::Extension &E, const History &Earlier);

  /// Null if the op must be judged.
  const Judgement *find(const analysis::Registration &Op) const;

  /// Only what is kept appears in the next `History`.
  void keep(const analysis::Registration &Op, const Judgement &Outcome);
  std::string book() const;

  struct Page {
    facts::Digest Op;
    facts::Digest Files;
    Judgement Outcome;
  };

private:
  facts::Digest identify(const analysis::Registration &Op) const;
  facts::Digest stateOf(llvm::ArrayRef<uint32_t> Files) const;

  const analysis::Program &P;
  const facts::Anchors &Places;
  /// For each file, all that a run which reads it can learn of it.
  std::vector<facts::Digest> States;
  /// What bears on every op: the solver, and what loading left in memory that
  /// is no global's.
  facts::Digest Common;
  std::map<facts::Digest, Page> Known;
  std::vector<Page> Kept;
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_VERDICTCACHE_H
