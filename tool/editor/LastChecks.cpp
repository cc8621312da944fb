#include "tool/editor/LastChecks.h"
#include "tool/cache/Key.h"
#include "tool/files/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

static constexpr size_t MaxKept = 8;

using NamedFolder = std::pair<std::string, std::string>;
SAMEDEV_FIELDS(NamedFolder, Name, Folder)

SAMEDEV_FIELDS(Toolchain, Torch, Cuda, Python, Hip, Libraries, Folders,
               Standard, CudaVersion)
SAMEDEV_FIELDS(LastCheck, Folder, Paths, Database, Flags, SettingsFile, Tools)

static Digest keyAt(StringRef Root) {
  return keyOf({}, "last checks", Root.str());
}

static std::vector<LastCheck> checksAt(StringRef Root, const Store &Entries) {
  const std::optional<Stored> Found = Entries.get(keyAt(Root));
  return decode<std::vector<LastCheck>>({}, Found ? Found->Bytes : "")
      .value_or(std::vector<LastCheck>());
}

void rememberCheck(const Request &Asked, const Project &Found, Store &Entries) {
  // A look at one file says nothing of how its project is checked.
  if (Asked.Project.Paths.size() == 1 &&
      isSourceFile(Asked.Project.Paths.front()))
    return;
  const LastCheck Latest = {workingFolder().str(),  Asked.Project.Paths,
                            Asked.Project.Database, Asked.Project.Flags,
                            Asked.SettingsFile,     Found.Tools};
  for (const std::string &Root : Found.Roots) {
    const std::vector<LastCheck> Earlier = checksAt(Root, Entries);
    std::vector<LastCheck> Kept = {Latest};
    for (const LastCheck &Each : Earlier)
      if (Kept.size() < MaxKept && std::tie(Each.Folder, Each.Paths) !=
                                       std::tie(Latest.Folder, Latest.Paths))
        Kept.push_back(Each);
    if (const std::string Bytes = encode({}, Kept);
        Bytes != encode({}, Earlier))
      Entries.put(keyAt(Root), Bytes);
  }
}

std::vector<LastCheck> recallChecks(StringRef File, const Store &Entries) {
  std::vector<LastCheck> Usable;
  for (StringRef Folder = sys::path::parent_path(File); !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    for (LastCheck &Each : checksAt(Folder, Entries))
      if (all_of(Each.Tools.Folders, [](StringRef Headers) {
            return sys::fs::is_directory(Headers);
          }))
        Usable.push_back(std::move(Each));
  return Usable;
}

} // namespace samedev
