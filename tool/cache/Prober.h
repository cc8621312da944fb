// Tells whether probes still get their answers. It asks each question once.

#ifndef SAMEDEV_TOOL_CACHE_PROBER_H
#define SAMEDEV_TOOL_CACHE_PROBER_H

#include "tool/cache/Probe.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace samedev {

class Prober {
public:
  Prober(const facts::Anchors &Places, unsigned Jobs)
      : Places(Places), Jobs(Jobs) {}

  facts::Digest answer(Question Asked, llvm::StringRef Path);
  bool holds(llvm::ArrayRef<Probe> Probes);

private:
  const facts::Anchors &Places;
  unsigned Jobs;
  std::map<Question, llvm::StringMap<facts::Digest>> Answers;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_CACHE_PROBER_H
