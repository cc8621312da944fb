#include "tool/compilation/IncludeFolders.h"
#include "checks/model/Backends.h"
#include "tool/files/Paths.h"
#include "tool/sources/SourceSearch.h"
#include "tool/toolchain/Libraries.h"
#include "tool/toolchain/Toolchain.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <algorithm>
#include <deque>
#include <tuple>

using namespace llvm;

namespace samedev {

/// How many folders lie between `From` and the nearest one that holds `To`.
static unsigned stepsUp(StringRef From, StringRef To) {
  unsigned Steps = 0;
  for (; !From.empty() && !isWithin(To, From);
       From = sys::path::parent_path(From))
    ++Steps;
  return Steps;
}

/// The folders that lie exactly `Depth` levels below `Top`.
static std::vector<std::string> foldersBelow(StringRef Top, unsigned Depth) {
  if (Depth == 0)
    return {Top.str()};
  std::vector<std::string> Folders;
  for (const std::string &Entry : listFolder(Top))
    if (sys::fs::is_directory(Entry))
      append_range(Folders, foldersBelow(Entry, Depth - 1));
  return Folders;
}

static void addOnce(std::vector<std::string> &Folders,
                    const std::string &Folder) {
  if (!is_contained(Folders, Folder))
    Folders.push_back(Folder);
}

/// Whether the library's launches are known without reading them, or are beside
/// its usual use.
static bool isKnownLibrary(StringRef Header) {
  return findLibraryOf(Header) ||
         is_contained({"ATen", "c10", "torch", "cub", "thrust", "cuda", "nv",
                       "Eigen", "unsupported"},
                      Header.split('/').first);
}

/// Makes the derived system folders that hold the file ordinary ones, so that
/// their code is read as the project's.
static void readAsOwn(StringRef File, ArrayRef<std::string> Except,
                      CompileFlags &Derived) {
  erase_if(Derived.SystemFolders, [&](const std::string &Folder) {
    const bool Holds = isWithin(File, Folder) && !is_contained(Except, Folder);
    if (Holds)
      addOnce(Derived.Folders, Folder);
    return Holds;
  });
}

IncludeClosure IncludeResolver::resolve(StringRef Source,
                                        const CompileFlags &Given,
                                        bool MayDerive) {
  IncludeClosure Closure;
  // For each file seen, whether it is included whatever the macros are.
  StringMap<bool> Certain = {{Source, true}};
  std::deque<std::string> Pending = {Source.str()};
  std::vector<std::string> Known;
  for (; !Pending.empty(); Pending.pop_front()) {
    const std::string &File = Pending.front();
    if (File == Source || !isVendored(sys::path::parent_path(File)))
      Closure.Files.push_back(File);
    if (Scans.get(File).HasChevrons)
      readAsOwn(File, Known, Closure.Flags);
    for (const IncludeLine &Line : Scans.get(File).Includes) {
      std::string Found = search(Line, File, Given, Closure.Flags);
      if (Found.empty() && MayDerive) {
        const size_t Count = Closure.Flags.SystemFolders.size();
        Found = derive(Line, File, Source, Closure.Flags);
        if (isKnownLibrary(Line.Name))
          append_range(Known, drop_begin(Closure.Flags.SystemFolders, Count));
      }
      const bool IsCertain = Certain[File] && !Line.IsConditional;
      if (IsCertain && isHipHeader(Line.Name) &&
          (Found.empty() || StringRef(Line.Name).starts_with("hip/hip_")))
        Closure.NeedsHip = true;
      Closure.NeedsTestFramework |= IsCertain && isTestFramework(Line.Name);
      if (Found.empty())
        continue;
      // A header for another platform may well be in UTF-16.
      if (IsCertain && !Scans.get(Found).ReadError.empty())
        Closure.UnreadableHeader = Found;
      if (Certain.try_emplace(Found, IsCertain).second)
        Pending.push_back(Found);
      if (IsCertain && Found != Source && isSourceFile(Found))
        Closure.AbsorbedSources.push_back(Found);
    }
  }
  return Closure;
}

/// The file that the line names in the folders so far; empty if there is none.
std::string IncludeResolver::search(const IncludeLine &Line, StringRef Includer,
                                    const CompileFlags &Given,
                                    const CompileFlags &Derived) {
  SmallVector<StringRef, 16> Searched;
  if (!Line.IsAngled) {
    Searched.push_back(sys::path::parent_path(Includer));
    append_range(Searched, Given.QuoteFolders);
    append_range(Searched, Derived.QuoteFolders);
  }
  append_range(Searched, Given.Folders);
  append_range(Searched, Derived.Folders);
  append_range(Searched, Given.SystemFolders);
  append_range(Searched, Derived.SystemFolders);
  for (const StringRef Folder : Searched)
    if (const StringRef File = fileIn(Folder, Line.Name); !File.empty())
      return File.str();
  return "";
}

/// The project's file that the line names, whose folder is then added; empty if
/// it is a library's or nobody's.
std::string IncludeResolver::derive(const IncludeLine &Line, StringRef Includer,
                                    StringRef Source, CompileFlags &Derived) {
  const StringRef Name = Line.Name;
  std::string Folder;
  // A project that vendors one of these libraries is built with its own copy.
  if (findLibraryOf(Name) || none_of(LibraryFolders, [&](StringRef Library) {
        return holds(Library, Name);
      }))
    Folder = findNearestFolder(Name, Includer, Source);
  else if (!Line.IsAngled || Name.contains('/'))
    Folder = findConventionalFolder(Name, Source);
  if (Folder.empty())
    return "";

  // A folder for quoted names cannot hide a library's header from the library.
  const std::string Real = realFolder(Folder).str();
  if (isVendored(Folder) && !isWithin(Source, Real))
    addOnce(Derived.SystemFolders, Real);
  else
    addOnce(Line.IsAngled ? Derived.Folders : Derived.QuoteFolders, Real);
  return fileIn(Folder, Name).str();
}

/// A header in an `include` folder above the source hides a library's header of
/// the same name, such as an installed copy of itself.
std::string IncludeResolver::findConventionalFolder(StringRef Name,
                                                    StringRef Source) {
  const std::string Path = pathInProject(Source);
  for (StringRef Above = sys::path::parent_path(Path); isWithin(Above, Root);
       Above = sys::path::parent_path(Above))
    if (std::string Folder = joinPath(Above, "include");
        holds(Folder, Name) && !isToolchainFolder(Folder))
      return Folder;
  return "";
}

std::string IncludeResolver::findNearestFolder(StringRef Name,
                                               StringRef Includer,
                                               StringRef Source) {
  if (isOtherBackendHeader(Name))
    return "";
  // `../../x.h` is found from any folder two below the one that holds it.
  const std::string Tail = joinPath("/", Name);
  unsigned Climbs = 0;
  for (StringRef Rest = Name; Rest.consume_front("../");)
    ++Climbs;
  const std::string From = pathInProject(Includer);
  const std::string Start = pathInProject(Source);
  const auto IsOtherBackend = [&](StringRef Folder) {
    return isOtherBackendPath(Folder.substr(Root.size()));
  };
  const auto Rank = [&](StringRef Folder) {
    return std::tuple(IsOtherBackend(Folder), stepsUp(From, Folder),
                      stepsUp(Start, Folder), isVendored(Folder),
                      Folder.count('/'), Folder);
  };
  const std::vector<std::string> &Named = filesNamed(sys::path::filename(Name));
  const auto BestBelow = [&](StringRef Top) {
    std::string Best;
    for (auto It = lower_bound(Named, Top.rtrim('/').str() + "/");
         It != Named.end() && isWithin(*It, Top); ++It)
      if (StringRef File = *It; File.consume_back(Tail))
        for (std::string &Folder : foldersBelow(File, Climbs))
          if (holds(Folder, Name) &&
              (Best.empty() || Rank(Folder) < Rank(Best)))
            Best = std::move(Folder);
    return Best;
  };

  // A name may recur in every module, so the search widens from the includer.
  for (StringRef Top = sys::path::parent_path(From);
       Climbs == 0 && Top != Root && isWithin(Top, Root);
       Top = sys::path::parent_path(Top))
    if (std::string Best = BestBelow(Top);
        isWithin(Best, Top) && !IsOtherBackend(Best))
      return Best;
  if (std::string Best = BestBelow(Root); !Best.empty() || !Named.empty())
    return Best;
  // The headers of a linked file may have stayed beside its target.
  const std::string Target = followLink(Includer);
  const StringRef Beside = sys::path::parent_path(Target);
  return Target != Includer && holds(Beside, Name) ? Beside.str() : "";
}

const std::vector<std::string> &
IncludeResolver::filesNamed(StringRef FileName) {
  buildIndex();
  return (*Index)[FileName];
}

void IncludeResolver::buildIndex() {
  if (Index)
    return;
  Index.emplace();
  Files.walk(
      Root,
      [&](StringRef Folder) {
        return is_contained({FolderKind::Own, FolderKind::Vendored},
                            Files.classify(Folder)) &&
               !is_contained(LibraryFolders, Folder);
      },
      [&](const TreeEntry &Entry) {
        if (Entry.Kind == EntryKind::File)
          (*Index)[sys::path::filename(Entry.Path)].push_back(Entry.Path);
      });
  for (auto &Entry : *Index)
    sort(Entry.second);
}

/// What a link leads to is as near to other files as the link is.
std::string IncludeResolver::pathInProject(StringRef Path) {
  if (isWithin(Path, Root))
    return Path.str();
  buildIndex();
  return Files.pathTo(Path);
}

StringRef IncludeResolver::realFolder(StringRef Folder) {
  const auto [Entry, IsNew] = RealFolders.try_emplace(Folder);
  if (IsNew)
    Entry->second = canonicalPath(Folder);
  return Entry->second;
}

/// What Clang would open, with its folders resolved; empty if there is nothing.
StringRef IncludeResolver::fileIn(StringRef Folder, StringRef Name) {
  const auto [Entry, IsNew] = KnownFiles[Folder].try_emplace(Name);
  if (!IsNew)
    return Entry->second;
  // The `..` of a linked folder is that of its target, so none is taken out.
  const std::string Path =
      sys::path::is_absolute(Name) ? Name.str() : (Folder + "/" + Name).str();
  if (sys::fs::file_status Status;
      !sys::fs::status(Path, Status) && !sys::fs::is_directory(Status))
    Entry->second = joinPath(realFolder(sys::path::parent_path(Path)),
                             sys::path::filename(Path));
  return Entry->second;
}

bool IncludeResolver::holds(StringRef Folder, StringRef Name) {
  return !fileIn(Folder, Name).empty();
}

bool IncludeResolver::isVendored(StringRef Folder) {
  const auto [Entry, IsNew] = KnownVendored.try_emplace(Folder);
  if (IsNew)
    Entry->second =
        Files.isForeign(pathInProject(Folder), Root) || isLibraryFolder(Folder);
  return Entry->second;
}

} // namespace samedev
