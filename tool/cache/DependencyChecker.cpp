#include "tool/cache/DependencyChecker.h"
#include "checks/support/Parallel.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace samedev {

/// Fewer questions than this do not repay threads.
static constexpr size_t MinParallelQuestions = 200;

Digest Prober::answer(Question Asked, StringRef Path) {
  const auto [Entry, IsNew] = Answers[Asked].try_emplace(Path);
  if (IsNew)
    Entry->second = ask(Asked, Path, Prefixes);
  return Entry->second;
}

bool Prober::holds(ArrayRef<Probe> Probes) {
  if (Probes.size() >= MinParallelQuestions) {
    std::vector<std::pair<const Probe *, Digest *>> Open;
    for (const Probe &Each : Probes)
      if (const auto [Entry, IsNew] =
              Answers[Each.Asked].try_emplace(Each.Path);
          IsNew)
        Open.emplace_back(&Each, &Entry->second);
    inParallel(Open.size(), Jobs, Stack::Ordinary, [&](size_t Index) {
      const auto [Asked, Answer] = Open[Index];
      *Answer = ask(Asked->Asked, Asked->Path, Prefixes);
    });
  }
  return all_of(Probes, [&](const Probe &Each) {
    return answer(Each.Asked, Each.Path) == Each.Answer;
  });
}

} // namespace samedev
