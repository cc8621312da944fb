#include "tool/driver/RuntimeUsers.h"
#include "tool/fix/VendoredHeader.h"
#include "tool/sources/SourceScan.h"
#include <map>

using namespace llvm;

namespace samedev {

StringSet<> findRuntimeUsers(const Project &Proj, const ParsedProject &Parses) {
  std::map<std::vector<facts::Membership>, std::vector<std::string>> ByModules;
  for (const auto &[Source, Inputs] : zip(Parses.Units, Parses.Inputs))
    append_range(ByModules[Source.Modules], ownFiles(Proj, Source, Inputs));

  SourceScanCache Scans;
  const auto IncludesRuntime = [&](StringRef Path) {
    return !Path.ends_with(RuntimeHeader) &&
           any_of(Scans.get(Path).Includes, [](const IncludeLine &Each) {
             return Each.IsAngled &&
                    StringRef(Each.Name).starts_with("samedev/");
           });
  };
  StringSet<> Users;
  std::vector<StringRef> Others;
  for (const std::vector<std::string> &Files : make_second_range(ByModules))
    if (any_of(Files, IncludesRuntime))
      Users.insert_range(Files);
    else
      append_range(Others, Files);
  for (const StringRef Path : Others)
    Users.erase(Path);
  return Users;
}

} // namespace samedev
