#include "tool/project/Selection.h"
#include "checks/model/Backends.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/sources/Layout.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

static constexpr StringLiteral WriteAgain =
    "write the database again, or leave out -p";

static std::string inQuotes(StringRef Path) {
  return "'" + displayPath(Path) + "'";
}

static std::string rootOf(StringRef Argument, StringRef Path, bool IsFolder) {
  const auto FolderOf = [&](StringRef Inner) {
    return IsFolder ? Inner : sys::path::parent_path(Inner);
  };
  // Where nothing marks a root, `samedev check src` is taken to be run in it.
  const StringRef Folder = FolderOf(Path);
  const bool IsBelow =
      sys::path::is_relative(Argument) && isWithin(Folder, workingFolder());
  std::string Root = findRoot(Folder, IsBelow ? workingFolder() : Folder);
  if (isProjectRoot(Root))
    return Root;
  // A linked folder that is in no project belongs to that of the link.
  const std::string Written = absolutePath(Argument);
  const std::string Outer = findRoot(FolderOf(Written), "");
  return Outer.empty() ? Root : canonicalPath(Outer);
}

static std::string describeLostFolder(const DatabaseEntry &Entry) {
  return "the compilation database is stale: its command for " +
         inQuotes(Entry.Path) + " runs in " + inQuotes(Entry.LostFolder) +
         ", which does not exist\n" + WriteAgain.str();
}

static Error explainAbsence(const DatabaseEntry &Entry) {
  return createStringError(
      "the compilation database lists " + inQuotes(Entry.Path) +
      ", which does not exist\n" +
      (Entry.LostFolder.empty()
           ? "it is stale, or the file is generated: write it again, or build "
             "once"
           : "it is stale: " + inQuotes(Entry.LostFolder) +
                 " is gone too, as when a checkout is moved; " +
                 WriteAgain.str()));
}

/// Whether a source is one for HIP, by its command if it has one, or its text.
static bool isHip(StringRef Path, const DatabaseEntry *Entry,
                  SourceScanCache &Scans) {
  return (Entry && Entry->Flags.IsHip) || isHipSource(Path, Scans.get(Path));
}

namespace {

class Selector {
public:
  Selector(const Database *Db, BuildCache &Builds, const Exclusions &Excludes,
           Tree &Files, SourceScanCache &Scans, bool TakesHip,
           PythonScanCache *Scripts)
      : Db(Db), Builds(Builds), Excludes(Excludes), Files(Files), Scans(Scans),
        Scripts(Scripts) {
    Result.TakesHip = TakesHip;
  }

  Error run(ArrayRef<std::string> Paths) {
    if (Paths.empty())
      return Db ? addWholeDatabase() : addPath(".");
    for (const std::string &Argument : Paths)
      if (Error Failure = addPath(Argument))
        return Failure;
    return Error::success();
  }

  Selection Result;

private:
  Error addPath(StringRef Argument) {
    sys::fs::file_status Status;
    if (sys::fs::status(Argument, Status))
      return createStringError("cannot read '" + Argument + "': " +
                               (isDanglingLink(Argument)
                                    ? "it is a symbolic link to nothing"
                                    : toString(checkReadable(Argument))));
    const bool IsFolder = sys::fs::is_directory(Status);
    // A link to a source may have any name.
    const std::string Path = IsFolder || !isSourceFile(Argument)
                                 ? canonicalPath(Argument)
                                 : resolveFolders(Argument);
    const std::string Root = noteRoot(rootOf(Argument, Path, IsFolder));
    addPython(Path, Root);
    if (IsFolder && !Db)
      return addFound(Path, Root);
    if (IsFolder) {
      noteUnlisted(Path);
      return addListed(Path, Root);
    }

    if (isScript(Path) && (!Db || HasKernelsHere))
      return Db ? Error::success() : addScript(Path, Root);
    if (!isSourceFile(Path))
      return createStringError(
          "'" + Argument +
          "' is not a .cu, .cpp, .cc or .cxx file\n"
          "a header is analysed with the sources that include it");
    add(Path, {Root, true, Db ? Db->find(Path) : nullptr});
    return Error::success();
  }

  void addPython(StringRef Path, StringRef Root) {
    HasKernelsHere =
        Scripts && findPython(Path, Root, Excludes, Files, *Scripts,
                              Result.Python, Result.Omissions);
    Result.HasPythonKernels |= HasKernelsHere;
  }

  Error addScript(const std::string &Path, const std::string &Root) {
    SourceSearch Search;
    addUnknowns(Path, Root, Search);
    bool Found = false;
    for (const BuildCommand &Command : Builds.at(Root).Commands)
      if (Command.Script == Path && !isForOtherBackend(Command.Path)) {
        add(Command.Path, {Root});
        Found = true;
      }
    return conclude(Search, Found,
                    inQuotes(Path) + " builds no source that can be analysed");
  }

  bool isForOtherBackend(StringRef Path) {
    return reasonToOmit(Scans.get(Path), Result.TakesHip) == OtherBackend;
  }

  /// Adds what the build files at or below `Top` leave open, and those that
  /// build what lies there.
  void addUnknowns(StringRef Top, const std::string &Root,
                   SourceSearch &Search) {
    const BuildDescription &Build = Builds.at(Root);
    const auto IsHere = [&](StringRef Path) {
      return isWithin(Path, Top) && Excludes.findMatch(Path, Top).empty();
    };
    for (const auto &[Path, Text] : Build.Warnings)
      if (IsHere(Path) || isWithin(Top, sys::path::parent_path(Path)))
        Search.Warnings.push_back(Text);
    for (const Omission &Left : Build.Omissions)
      if (IsHere(Left.Path) && Builds.commandsFor(Root, Left.Path).empty()) {
        erase_if(Search.Sources, [&](const TreeEntry &File) {
          return File.RealPath == Left.Path;
        });
        Search.Omissions.push_back(Left);
      }
    erase_if(Search.Sources, [&](const TreeEntry &File) {
      const bool IsUnbuilt = any_of(Build.ClosedFolders,
                                    [&](StringRef Folder) {
                                      return isWithin(File.RealPath, Folder);
                                    }) &&
                             Builds.commandsFor(Root, File.RealPath).empty();
      if (IsUnbuilt)
        Search.Omissions.push_back({File.RealPath, "not in build.toml"});
      return IsUnbuilt;
    });
  }

  /// What a module is built from is analysed, whatever it looks like.
  void addBuilt(StringRef Folder, const std::string &Root,
                SourceSearch &Search) {
    StringSet<> Built;
    for (const BuildCommand &Command : Builds.at(Root).Commands) {
      const std::string &Path =
          Command.Composed ? Command.Script : Command.Path;
      if (Command.Module == facts::Membership() || !isWithin(Path, Folder) ||
          !Excludes.findMatch(Path, Folder).empty())
        continue;
      if (!isForOtherBackend(Command.Path)) {
        if (Built.insert(Command.Path).second)
          Search.Sources.push_back(
              {Command.Path, Command.Path, EntryKind::File});
      } else if (Command.Composed) {
        Search.Omissions.push_back({Path, OtherBackend.str()});
      }
    }
    erase_if(Search.Omissions,
             [&](const Omission &Left) { return Built.contains(Left.Path); });
  }

  Error conclude(const SourceSearch &Search, bool HasSources,
                 std::string Message) {
    if (HasSources || HasKernelsHere) {
      append_range(Result.Omissions, Search.Omissions);
      for (const std::string &Warning : Search.Warnings)
        if (!is_contained(Result.Warnings, Warning))
          Result.Warnings.push_back(Warning);
      return Error::success();
    }
    for (const std::string &Warning : ArrayRef(Search.Warnings).take_front(5))
      Message += "\n" + Warning;
    for (const Omission &Left : ArrayRef(Search.Omissions).take_front(5))
      Message += "\nleft out " + inQuotes(Left.Path) + " (" + Left.Reason +
                 ")" + (isScript(Left.Path) ? "" : "; name it to analyse it");
    return createStringError(Message);
  }

  Error addFound(StringRef Folder, const std::string &Root) {
    SourceSearch Search =
        findSources(Folder, Excludes, Result.TakesHip, Files, Scans);
    addUnknowns(Folder, Root, Search);
    addBuilt(Folder, Root, Search);
    for (const TreeEntry &File : Search.Sources)
      add(File.RealPath, {Root});
    return conclude(Search, !Search.Sources.empty(),
                    "no .cu, .cpp, .cc or .cxx file to analyse in " +
                        inQuotes(Folder) +
                        (isSourceFile(Folder) ? ", which is a folder" : "") +
                        (Scripts ? "\nno Python there defines a kernel either"
                                 : "\nPython is not read"));
  }

  /// The build folder may lie anywhere, so the root is that of the sources.
  Error addWholeDatabase() {
    // The checkout that holds the database is searched whatever that lists: the
    // sources may lie behind its links, or in the original of which it is a
    // copy.
    const StringRef Working = workingFolder();
    const std::string Checkout = findRoot(Working, "");
    const bool IsInCheckout = isWithin(Db->Path, Checkout);
    if (IsInCheckout)
      noteUnlisted(Checkout);

    std::vector<std::string> Paths;
    Paths.reserve(Db->Entries.size());
    for (const DatabaseEntry &Entry : Db->Entries)
      Paths.push_back(pathBelow(Checkout, Entry));
    StringRef Top = sys::path::parent_path(Paths.front());
    for (const StringRef Path : Paths)
      while (!isWithin(Path, Top))
        Top = sys::path::parent_path(Top);
    const bool HasWorking =
        Working != "/" &&
        any_of(Paths, [&](StringRef Path) { return isWithin(Path, Working); });
    const StringRef Start =
        HasWorking && !isWithin(Top, Working) ? Working : Top;
    const std::string Root =
        noteRoot(findRoot(Start, HasWorking ? Working : Top));
    // A root that is a mere guess may hold much besides the project.
    if (!IsInCheckout && (HasWorking || !findRoot(Top, "").empty()))
      noteUnlisted(Root);
    addPython(Root, Root);
    return addListed(Top, Root);
  }

  /// The source's path through a link, if it lies outside `Root`.
  std::string pathBelow(StringRef Root, const DatabaseEntry &Entry) const {
    return isWithin(Entry.Path, Root) ? Entry.Path : Files.pathTo(Entry.Path);
  }

  Error addListed(StringRef Folder, const std::string &Root) {
    bool Found = false;
    for (const DatabaseEntry &Entry : Db->Entries) {
      const std::string Path = pathBelow(Root, Entry);
      if (!isWithin(Path, Folder) && !isWithin(Entry.Path, Folder))
        continue;
      if (Omission Left = judgeListed(Entry, Path, Folder);
          !Left.Reason.empty()) {
        Result.Omissions.push_back(std::move(Left));
        continue;
      }
      if (isAbsent(Entry.Path))
        return explainAbsence(Entry);
      add(Entry.Path, {Root, false, &Entry});
      Found = true;
    }
    if (Found || (HasKernelsHere && Folder != Root))
      return Error::success();
    const DatabaseEntry &First = Db->Entries.front();
    std::string Message =
        "the compilation database lists no source to analyse in " +
        inQuotes(Folder);
    if (isAbsent(First.Path))
      Message += "\n" + toString(explainAbsence(First));
    else if (!isWithin(First.Path, Root))
      Message += "\nit lists " + inQuotes(First.Path) +
                 ", so it may be that of another checkout; " + WriteAgain.str();
    return createStringError(Message);
  }

  /// Without a reason, if the source is to be analysed.
  Omission judgeListed(const DatabaseEntry &Entry, StringRef Path,
                       StringRef Folder) {
    if (const StringRef Glob = Excludes.findMatch(Path, Folder); !Glob.empty())
      return {Entry.Path, describeExclusion(Glob)};
    if (!Result.TakesHip && isHip(Entry.Path, &Entry, Scans))
      return {Entry.Path, OtherBackend.str()};
    const SourceScan &File = Scans.get(Entry.Path);
    if (!isAbsent(Entry.Path) &&
        Files.isForeign(sys::path::parent_path(Path), Folder))
      return registersCudaOps("", File)
                 ? omitOnGuess(Entry.Path, "vendored code", File)
                 : Omission{Entry.Path, "vendored code"};
    return {Entry.Path, reasonToOmit(File, Result.TakesHip).str()};
  }

  bool isAbsent(StringRef Path) {
    return !Scans.get(Path).ReadError.empty() && !sys::fs::exists(Path);
  }

  void noteUnlisted(StringRef Folder) {
    for (const TreeEntry &File :
         findSources(Folder, Excludes, Result.TakesHip, Files, Scans).Sources)
      if (Scans.get(File.RealPath).RegistersAt != 0 && !Db->find(File.RealPath))
        Result.Unlisted.push_back(File.RealPath);
  }

  void add(const std::string &Path, const SelectedSource &File) {
    // Of a file's names its own is kept, or else the first.
    const std::string Real = followLink(Path);
    std::string &Kept = Names.try_emplace(Real, Path).first->second;
    if (Path == Real && Kept != Real) {
      auto Node = Result.Sources.extract(Kept);
      Node.key() = Kept = Real;
      Result.Sources.insert(std::move(Node));
    }
    Result.Sources.try_emplace(Kept, File).first->second.IsNamed |=
        File.IsNamed;
    if (File.Entry && !File.Entry->LostFolder.empty() &&
        !std::exchange(HasLostFolder, true))
      Result.Warnings.push_back(describeLostFolder(*File.Entry));
  }

  std::string noteRoot(std::string Root) {
    if (!is_contained(Result.Roots, Root))
      Result.Roots.push_back(Root);
    return Root;
  }

  const Database *Db;
  BuildCache &Builds;
  const Exclusions &Excludes;
  Tree &Files;
  SourceScanCache &Scans;
  /// The name under which each real file is among the sources.
  StringMap<std::string> Names;
  bool HasLostFolder = false;
  PythonScanCache *Scripts;
  /// Whether Python at the present path may lead to a kernel.
  bool HasKernelsHere = false;
};

} // namespace

static bool holdsOnlyHip(const Selection &Choice, SourceScanCache &Scans) {
  bool HasHip = false;
  bool HasHipExtension = false;
  bool CallsCuda = false;
  for (const auto &[Path, File] : Choice.Sources) {
    const StringRef Extension = sys::path::extension(Path);
    if (isHip(Path, File.Entry, Scans)) {
      HasHip = true;
      HasHipExtension |= Extension == ".hip";
      continue;
    }
    if (Extension == ".cu" || (File.Entry && File.Entry->Flags.IsCuda == true))
      return false;
    CallsCuda |= any_of(Scans.get(Path).Includes, [](const IncludeLine &Line) {
      return !Line.IsConditional && StringRef(Line.Name).contains("cuda");
    });
  }
  // The C++ files beside `.hip` kernels often keep PyTorch's CUDA spelling.
  return HasHipExtension || (HasHip && !CallsCuda);
}

Expected<Selection> selectSources(ArrayRef<std::string> Paths,
                                  const Database *Db, BuildCache &Builds,
                                  const Exclusions &Excludes, Tree &Files,
                                  SourceScanCache &Scans,
                                  PythonScanCache *Scripts) {
  // Beside CUDA sources, HIP ones are twins that define the same ops again.
  Selector WithHip(Db, Builds, Excludes, Files, Scans, /*TakesHip=*/true,
                   Scripts);
  Error Outcome = WithHip.run(Paths);
  if (holdsOnlyHip(WithHip.Result, Scans)) {
    if (Outcome)
      return Outcome;
    return std::move(WithHip.Result);
  }
  consumeError(std::move(Outcome));
  Selector Cuda(Db, Builds, Excludes, Files, Scans, /*TakesHip=*/false,
                Scripts);
  if (Error Failure = Cuda.run(Paths))
    return Failure;
  return std::move(Cuda.Result);
}

} // namespace samedev
