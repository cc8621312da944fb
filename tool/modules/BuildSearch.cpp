#include "tool/modules/BuildSearch.h"
#include "tool/files/Paths.h"
#include "tool/modules/KernelBuilder.h"
#include "tool/modules/PythonBuild.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

static constexpr StringLiteral DatabaseName = "compile_commands.json";

static bool namesModule(StringRef Flag) {
  return macroName(Flag) == "TORCH_EXTENSION_NAME";
}

BuildCommand commandOf(const DatabaseEntry &Entry) {
  BuildCommand Command = {Entry.Path, Entry.Flags, FlagOrigin::Listed};
  for (const StringRef Flag : Entry.Flags.Macros)
    if (const std::string Name = Flag.split('=').second.str();
        namesModule(Flag))
      Command.Module = {Name, Name};
  return Command;
}

/// Empty if there is none. scikit-build-core has a folder for each platform.
static std::string findUsualDatabase(const std::string &Root) {
  std::vector<std::string> Folders = {Root};
  for (const StringRef Prefix : {"build", "cmake-build-"})
    append_range(Folders, listFolder(Root, Prefix));
  for (const StringRef Parent : {"build", "out/build"})
    append_range(Folders, listFolder(joinPath(Root, Parent)));
  for (const std::string &Folder : Folders)
    if (hasFile(Folder, DatabaseName))
      return joinPath(Folder, DatabaseName);
  return "";
}

/// Nobody has asked for it, so it may be stale or partial, and hides no source.
static void addUsualDatabase(const std::string &Root, BuildDescription &Build) {
  const std::string Path = findUsualDatabase(Root);
  if (Path.empty())
    return;
  Build.Inputs.push_back(Path);
  Expected<Database> Db = readDatabase(Path, /*KeepsRepeats=*/true);
  if (!Db) {
    Build.Warnings.push_back(
        {Path, StringRef(toString(Db.takeError())).split('\n').first.str() +
                   "\nit is passed over"});
    return;
  }
  for (const DatabaseEntry &Entry : Db->Entries) {
    // What `samedev compile-commands` wrote only repeats samedev's choices.
    if (!Entry.LostFolder.empty() || !sys::fs::exists(Entry.Path) ||
        Entry.Flags.IsHip ||
        any_of(Entry.Flags.SystemFolders, [](StringRef Folder) {
          return Folder.ends_with("/.samedev/include");
        }))
      continue;
    erase_if(Build.Commands, [&](const BuildCommand &Other) {
      return Other.Path == Entry.Path && Other.Script != Path;
    });
    BuildCommand &Command = Build.Commands.emplace_back(commandOf(Entry));
    Command.Origin = FlagOrigin::Build;
    Command.Script = Path;
    // The names of ops must not depend on whether the project has been built.
    erase_if(Command.Flags.Macros, namesModule);
  }
}

const BuildCache::IndexedBuild &BuildCache::read(const std::string &Root) {
  const auto [It, IsNew] = Builds.try_emplace(Root);
  auto &[Build, Commands] = It->second;
  if (!IsNew)
    return It->second;
  std::vector<std::string> Scripts;
  Files.walk(
      Root,
      [&](StringRef Folder) {
        return Files.classify(Folder) == FolderKind::Own;
      },
      [&](const TreeEntry &Entry) {
        if (Entry.Kind != EntryKind::File)
          return;
        if (isScript(Entry.Path))
          Scripts.push_back(Entry.Path);
        else if (sys::path::filename(Entry.Path) == "build.toml")
          readKernelBuilder(Entry.RealPath, Build);
      });
  sort(Scripts);
  readPythonBuild(Root, Scripts, Scans, Build);
  addUsualDatabase(Root, Build);
  // A script that is not understood may build any source near it.
  erase_if(Build.ClosedFolders, [&](StringRef Folder) {
    return any_of(Build.Warnings, [&](const BuildWarning &Each) {
      return isScript(Each.Path) && isWithin(Each.Path, Folder);
    });
  });
  for (const BuildCommand &Command : Build.Commands)
    Commands[followLink(Command.Path)].push_back(&Command);
  return It->second;
}

const BuildDescription &BuildCache::at(const std::string &Root) {
  return read(Root).Build;
}

SmallVector<const BuildCommand *, 1>
BuildCache::commandsFor(const std::string &Root, StringRef Source) {
  return read(Root).Commands.lookup(followLink(Source));
}

std::vector<std::string> BuildCache::macrosBeside(const std::string &Root,
                                                  StringRef Source) {
  std::map<StringRef, std::string> Flags;
  for (const BuildCommand &Command : at(Root).Commands)
    if (sys::path::parent_path(Command.Path) == sys::path::parent_path(Source))
      for (StringRef Flag : Command.Flags.Macros)
        if (Flag.consume_back(StandInMark); Flag.contains('='))
          Flags.try_emplace(macroName(Flag), (Flag + StandInMark).str());
  return {make_second_range(Flags).begin(), make_second_range(Flags).end()};
}

} // namespace samedev
