#include "tool/cache/DependencyChecker.h"
#include "checks/support/Parallel.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace samedev {

/// Fewer queries than this do not repay threads.
static constexpr size_t MinParallelQueries = 200;

Digest DependencyChecker::answer(FileQuery Query, StringRef Path) {
  const auto [Entry, IsNew] = Answers[Query].try_emplace(Path);
  if (IsNew)
    Entry->second = queryFile(Query, Path, Prefixes);
  return Entry->second;
}

bool DependencyChecker::holds(ArrayRef<FileDependency> Dependencies) {
  if (Dependencies.size() >= MinParallelQueries) {
    std::vector<std::pair<const FileDependency *, Digest *>> Open;
    for (const FileDependency &Each : Dependencies)
      if (const auto [Entry, IsNew] =
              Answers[Each.Query].try_emplace(Each.Path);
          IsNew)
        Open.emplace_back(&Each, &Entry->second);
    inParallel(Open.size(), Jobs, Stack::Ordinary, [&](size_t Index) {
      const auto [Dependency, Answer] = Open[Index];
      *Answer = queryFile(Dependency->Query, Dependency->Path, Prefixes);
    });
  }
  return all_of(Dependencies, [&](const FileDependency &Each) {
    return answer(Each.Query, Each.Path) == Each.Answer;
  });
}

} // namespace samedev
