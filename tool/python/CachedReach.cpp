#include "tool/python/CachedReach.h"
#include "checks/lint/Reach.h"
#include "tool/cache/Key.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace samedev {

static std::optional<std::vector<ReachOfFault>>
searchCallers(const ReachQuery &Query, PythonProject &Python,
              unsigned Mebibytes) {
  SetVector<StringRef> Names;
  for (const NativeFault &Each : Query.Faults)
    Names.insert(calledName(Query.Ops[Each.Op]));
  const PythonProject::Selection Callers = Python.calling(Names.getArrayRef());
  if (Callers.Files.empty())
    return std::vector(Query.Faults.size(), ReachOfFault{Reach::Unknown});
  return findReach(Query, Callers.Files, Mebibytes,
                   [&](StringRef Name) { return Python.mentions(Name); });
}

void addReach(Report &Outcome, ArrayRef<ParsedFile> Native,
              PythonProject &Python, unsigned Mebibytes,
              const PathPrefixMap &Prefixes, CacheStore &Store) {
  const ReachQuery Query = makeReachQuery(Outcome, Native);
  if (Query.Faults.empty())
    return;
  const Digest Key =
      keyOf(Prefixes, "reach", Query, Python.digest(), Mebibytes);
  std::optional<std::vector<ReachOfFault>> Answers;
  if (const std::optional<CacheEntry> Entry = Store.get(Key))
    Answers = decode<std::vector<ReachOfFault>>(Prefixes, Entry->Bytes);
  if (!Answers) {
    Answers = searchCallers(Query, Python, Mebibytes);
    if (Answers && Python.digest())
      Store.put(Key, encode(Prefixes, *Answers));
  }
  if (Answers)
    applyReach(Query, std::move(*Answers), Outcome);
}

} // namespace samedev
