#include "tool/compilation/FolderOwners.h"
#include "tool/files/Paths.h"
#include "tool/toolchain/Toolchain.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

/// Whether the path is among the copies of samedev's own headers, or Clang's,
/// that `samedev compile-commands` names. Every parse has those already.
static bool isBuiltIn(StringRef Path) {
  return Path.contains("/.samedev/include") ||
         Path.ends_with("/include/cuda_wrappers") ||
         sys::path::filename(Path).starts_with("__clang_");
}

const FolderOwners::IncludeFolder &FolderOwners::classify(StringRef Folder) {
  const auto [Entry, IsNew] = Folders.try_emplace(Folder);
  IncludeFolder &Judged = Entry->second;
  if (!IsNew)
    return Judged;
  Judged.Real = canonicalPath(Folder);
  const StringRef Real = Judged.Real;
  // A link in the project makes its target a part of the project.
  const StringRef Place = isWithin(Real, Root) ? Real : Folder;
  if (isToolchainFolder(Real) || isBuiltIn(Real))
    Judged.Holds = Owner::Toolchain;
  else if (isLibraryFolder(Real) || Files.isForeign(Place, Root) ||
           (!isWithin(Real, Root) && Real.contains("-packages/")))
    Judged.Holds = Owner::Library;
  else if (isWithin(Place, Root))
    Judged.Holds = Owner::Project;
  return Judged;
}

void FolderOwners::refile(CompileFlags &Flags) {
  std::vector<std::string> Own;
  std::vector<std::string> Library;
  const auto File = [&](StringRef Folder, Owner ByFlag) {
    const IncludeFolder &Judged = classify(Folder);
    const Owner Holds = Judged.Holds == Owner::Unknown ? ByFlag : Judged.Holds;
    if (Holds != Owner::Toolchain)
      (Holds == Owner::Project ? Own : Library).push_back(Judged.Real);
  };
  for (const std::string &Folder : Flags.Folders)
    File(Folder, Owner::Project);
  for (const std::string &Folder : Flags.SystemFolders)
    File(Folder, Owner::Library);
  for (std::string &Folder : Flags.QuoteFolders)
    Folder = classify(Folder).Real;
  Flags.Folders = std::move(Own);
  Flags.SystemFolders = std::move(Library);
  erase_if(Flags.ForcedIncludes, isBuiltIn);
}

} // namespace samedev
