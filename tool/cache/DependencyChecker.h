// Tells whether dependencies still hold. It makes each query once.

#ifndef SAMEDEV_TOOL_CACHE_DEPENDENCYCHECKER_H
#define SAMEDEV_TOOL_CACHE_DEPENDENCYCHECKER_H

#include "tool/cache/FileDependency.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace samedev {

class DependencyChecker {
public:
  DependencyChecker(const PathPrefixMap &Prefixes, unsigned Jobs)
      : Prefixes(Prefixes), Jobs(Jobs) {}

  Digest answer(FileQuery Query, llvm::StringRef Path);
  bool holds(llvm::ArrayRef<FileDependency> Dependencies);

private:
  const PathPrefixMap &Prefixes;
  unsigned Jobs;
  std::map<FileQuery, llvm::StringMap<Digest>> Answers;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_CACHE_DEPENDENCYCHECKER_H
