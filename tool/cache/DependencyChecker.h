// Tells whether probes still get their answers. It asks each question once.

#ifndef SAMEDEV_TOOL_CACHE_DEPENDENCYCHECKER_H
#define SAMEDEV_TOOL_CACHE_DEPENDENCYCHECKER_H

#include "tool/cache/FileDependency.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace samedev {

class Prober {
public:
  Prober(const PathPrefixMap &Prefixes, unsigned Jobs)
      : Prefixes(Prefixes), Jobs(Jobs) {}

  Digest answer(Question Asked, llvm::StringRef Path);
  bool holds(llvm::ArrayRef<Probe> Probes);

private:
  const PathPrefixMap &Prefixes;
  unsigned Jobs;
  std::map<Question, llvm::StringMap<Digest>> Answers;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_CACHE_DEPENDENCYCHECKER_H
