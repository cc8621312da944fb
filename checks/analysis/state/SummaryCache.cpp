#include "checks/analysis/state/SummaryCache.h"

namespace samedev::analysis {

Term SummaryCache::keyOf(const LinkedFunction &F,
                         llvm::ArrayRef<Term> Inputs) const {
  llvm::SmallVector<Term> All(Inputs);
  llvm::append_range(All, M.counters());
  All.push_back(M.T.truth(M.hasHandler()));
  return M.T.make(TermKind::Literal, All, F.Index, "call");
}

const Summary *SummaryCache::find(Term Key) const {
  auto It = Summaries.find(Key);
  if (It == Summaries.end())
    return nullptr;
  for (auto [Id, Value] : It->second.Inputs)
    if (M.valueIn(M.Now.Cells, Id) != Value)
      return nullptr;
  return &It->second;
}

void SummaryCache::add(Term Key, Summary S) {
  Summaries[Key] = std::move(S);
  Order.push_back(Key);
}

void SummaryCache::truncate(size_t Count) {
  while (Order.size() > Count)
    Summaries.erase(Order.pop_back_val());
}

unsigned SummaryCache::noteRun(const LinkedFunction &F, uint64_t Effort,
                               bool HadEffects) {
  Cost &Spent = Costs[&F];
  Spent = {Spent.Runs + 1, Spent.Effort + Effort, HadEffects};
  return Spent.Runs;
}

bool SummaryCache::isCostly(const LinkedFunction &F) const {
  constexpr unsigned MinRuns = 8;
  constexpr uint64_t MinEffort = 200'000;
  constexpr uint64_t MinEffortEach = 2000;
  Cost Spent = Costs.lookup(&F);
  return Spent.Runs >= MinRuns && Spent.Effort >= MinEffort &&
         Spent.Effort >= Spent.Runs * MinEffortEach && !Spent.HadEffects;
}

} // namespace samedev::analysis
