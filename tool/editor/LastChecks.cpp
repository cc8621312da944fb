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

static std::vector<LastCheck> checksAt(StringRef Root,
                                       const CacheStore &Store) {
  const std::optional<CacheEntry> Entry = Store.get(keyAt(Root));
  return decode<std::vector<LastCheck>>({}, Entry ? Entry->Bytes : "")
      .value_or(std::vector<LastCheck>());
}

void rememberCheck(const Request &Args, const Project &Proj,
                   CacheStore &Store) {
  // A look at one file says nothing of how its project is checked.
  if (Args.Project.Paths.size() == 1 &&
      isSourceFile(Args.Project.Paths.front()))
    return;
  const LastCheck Latest = {workingFolder().str(), Args.Project.Paths,
                            Args.Project.Database, Args.Project.Flags,
                            Args.SettingsFile,     Proj.Tools};
  for (const std::string &Root : Proj.Roots) {
    const std::vector<LastCheck> Earlier = checksAt(Root, Store);
    std::vector<LastCheck> Kept = {Latest};
    for (const LastCheck &Each : Earlier)
      if (Kept.size() < MaxKept && std::tie(Each.Folder, Each.Paths) !=
                                       std::tie(Latest.Folder, Latest.Paths))
        Kept.push_back(Each);
    if (const std::string Bytes = encode({}, Kept);
        Bytes != encode({}, Earlier))
      Store.put(keyAt(Root), Bytes);
  }
}

std::vector<LastCheck> recallChecks(StringRef File, const CacheStore &Store) {
  std::vector<LastCheck> Usable;
  for (StringRef Folder = sys::path::parent_path(File); !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    for (LastCheck &Each : checksAt(Folder, Store))
      if (all_of(Each.Tools.Folders, [](StringRef Headers) {
            return sys::fs::is_directory(Headers);
          }))
        Usable.push_back(std::move(Each));
  return Usable;
}

} // namespace samedev
