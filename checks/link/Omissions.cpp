#include "checks/link/Omissions.h"
#include "checks/link/References.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace samedev::analysis {

std::vector<LinkedOmission> findOmissions(const Program &P) {
  llvm::StringSet<> Launchers;
  std::set<std::pair<llvm::StringRef, uint32_t>> ParsedLines;
  for (const LinkedFunction &F : P.functions()) {
    if (!F.MayLaunch)
      continue;
    if (!F->HasObject)
      Launchers.insert(model::unqualified(F->Name));
    for (Site Launch : launchesIn(P, F))
      ParsedLines.emplace(Launch.path(), Launch.Loc.Line);
  }
  std::vector<LinkedOmission> Found;
  for (const facts::FileFacts &File : P.files())
    for (const facts::Omission &Each : File.Omissions)
      if (!P.isBorrowed(File) &&
          !ParsedLines.contains({File.Strings[Each.Loc.Path], Each.Loc.Line}) &&
          (!Each.DependsOnNames ||
           llvm::any_of(Each.Names, [&](const std::string &Name) {
             return Launchers.contains(Name);
           })))
        Found.push_back({&File, &Each});
  return Found;
}

} // namespace samedev::analysis
