#include "tool/report/Ranking.h"
#include "llvm/ADT/iterator.h"
#include <algorithm>

namespace samedev {

Reach reachOf(const Finding &Fault) {
  return Fault.Ops.empty()
             ? Reach::Unknown
             : std::ranges::max_element(Fault.Ops, {}, &AffectedOp::Reached)
                   ->Reached;
}

std::vector<const Finding *> worstFirst(llvm::ArrayRef<Finding> Findings) {
  const auto All = llvm::make_pointer_range(Findings);
  std::vector<const Finding *> Ranked(All.begin(), All.end());
  std::ranges::sort(Ranked, std::greater(), [&](const Finding *Fault) {
    return std::tuple(Fault->Level, reachOf(*Fault), Findings.end() - Fault);
  });
  return Ranked;
}

} // namespace samedev
