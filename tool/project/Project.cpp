#include "tool/project/Project.h"
#include "tool/project/BuildMacros.h"
#include "tool/project/IncludeFolders.h"
#include "tool/project/Libraries.h"
#include "tool/project/Paths.h"
#include "tool/project/Selection.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;

namespace samedev {

/// Of two macros the later one wins, but of two include folders the earlier.
static CompileFlags overrideFlags(CompileFlags Base,
                                  const CompileFlags &Winner) {
  CompileFlags Searched = Winner;
  Searched.append(Base);
  Base.append(Winner);
  Base.QuoteFolders = std::move(Searched.QuoteFolders);
  Base.Folders = std::move(Searched.Folders);
  Base.SystemFolders = std::move(Searched.SystemFolders);
  return Base;
}

/// Whether the path is among the copies of samedev's own headers, or Clang's,
/// that `samedev compile-commands` names. Every parse has those already.
static bool isBuiltIn(StringRef Path) {
  return Path.contains("/.samedev/include") ||
         Path.ends_with("/include/cuda_wrappers") ||
         sys::path::filename(Path).starts_with("__clang_");
}

/// Whether `Standard`, such as `gnu++17`, is older than `Needed`.
static bool isOlder(StringRef Standard, StringRef Needed) {
  const StringRef Year = Standard.take_back(2);
  return Year == "98" || Year < Needed.take_back(2);
}

/// `Defect` is what `readText` said of the source, or of a header if one is
/// named.
static facts::Failure describeDefect(StringRef Defect, StringRef Header = "") {
  const auto [Cause, Cure] = Defect.split('\n');
  facts::Failure Failure{Cause.str()};
  if (!Header.empty())
    Failure.Error = "cannot read its header '" + displayPath(Header) +
                    "': " + Failure.Error;
  Failure.Cure = Cure.empty()
                     ? "restore the file, or leave the source out with "
                       "'exclude' in the settings"
                     : Cure;
  return Failure;
}

namespace {

enum class Owner : uint8_t { Project, Library, Toolchain, Unknown };

struct IncludeFolder {
  std::string Real;
  Owner Holds = Owner::Unknown;
};

/// What is worked out once for each root.
struct Checkout {
  IncludeResolver Resolver;
  std::vector<std::string> NvccMacros;
  std::vector<std::string> ScriptMacros;
  StringMap<IncludeFolder> Folders = {};
};

class Discovery {
public:
  Discovery(const ProjectOptions &Options,
            ArrayRef<std::string> CompilerFolders)
      : Options(Options) {
    Result.CompilerFolders = CompilerFolders;
  }

  Expected<Project> run() {
    if (Error Failure = readUserFlags())
      return Failure;
    if (!Options.Database.empty())
      if (Error Failure = readDatabase(Options.Database).moveInto(Listed))
        return Failure;
    if (Error Failure =
            selectSources(Options.Paths, Listed ? &*Listed : nullptr,
                          Options.Excluded, Files, Outlines)
                .moveInto(Chosen))
      return Failure;
    Result.Roots = std::move(Chosen.Roots);
    Result.Omitted = std::move(Chosen.Omitted);
    append_range(Result.Warnings, Chosen.Warnings);

    PythonEnvironment Python(Result.Roots);
    const ToolchainHints Hints = hints();
    if (Options.KnownTools)
      Result.Tools = *Options.KnownTools;
    else if (Error Failure =
                 findToolchain(Hints, Python).moveInto(Result.Tools))
      return Failure;
    followIncludes();
    addLibraries(Result.Tools, Hints, Python, [&](const Library &Row) {
      return Outlines.anyIncludes(
          [&](StringRef Header) { return findLibraryOf(Header) == &Row; });
    });
    dropFragments();
    findSwitches();
    warnOfUnlisted();
    forgetReachedOmissions();
    for (const auto &[Path, File] : Chosen.Sources) {
      Result.Units.push_back(makeUnit(Path, File));
      if (Outlines.get(Path).IsBlank)
        Result.Warnings.push_back("'" + displayPath(Path) + "' is empty");
    }
    return std::move(Result);
  }

private:
  Error readUserFlags() {
    if (Error Failure = readFlags(Options.Flags, workingFolder(), Options.Trust)
                            .moveInto(UserFlags))
      return Failure;
    UserFlags = overrideFlags(Options.ConfiguredFlags, UserFlags);
    if (!UserFlags.Refused.empty())
      Result.Warnings.push_back(
          "ignored '" + join(std::exchange(UserFlags.Refused, {}), " ") +
          "' in the flags of a settings or response file\n"
          "such a file may only give flags that are known to run, load and "
          "write nothing; type others after '--'");
    return Error::success();
  }

  ToolchainHints hints() const {
    ToolchainHints Hints{Options.TorchRoot, Options.CudaRoot, {}, {}};
    StringSet<> Seen;
    const auto AddFolders = [&](const CompileFlags &Flags) {
      for (const std::string &Folder :
           concat<const std::string>(Flags.Folders, Flags.SystemFolders))
        if (Seen.insert(Folder).second)
          Hints.BuildFolders.push_back(Folder);
    };
    AddFolders(UserFlags);
    for (const auto &[Path, File] : Chosen.Sources) {
      if (!File.Entry)
        continue;
      AddFolders(File.Entry->Flags);
      if (!is_contained(Hints.BuildCudaRoots, File.Entry->CudaRoot))
        Hints.BuildCudaRoots.push_back(File.Entry->CudaRoot);
    }
    return Hints;
  }

  Checkout &checkoutAt(const std::string &Root) {
    if (const auto It = Checkouts.find(Root); It != Checkouts.end())
      return It->second;
    std::vector<std::string> Libraries = Result.Tools.Folders;
    append_range(Libraries, Result.CompilerFolders);
    const std::string Script = readOrEmpty(joinPath(Root, "setup.py"));
    return Checkouts
        .try_emplace(Root,
                     Checkout{{Root, std::move(Libraries), Files, Outlines},
                              nvccMacros(Script),
                              scriptMacros(Script)})
        .first->second;
  }

  const IncludeFolder &judgeFolder(StringRef Folder, const std::string &Root) {
    const auto [Entry, IsNew] = checkoutAt(Root).Folders.try_emplace(Folder);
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

  /// The engine analyses everything but system headers, so each folder is filed
  /// by whose code it holds, whatever the build called it. The toolchain's
  /// folders are dropped, since one toolchain serves all files.
  void refileFolders(CompileFlags &Flags, const std::string &Root) {
    std::vector<std::string> Own;
    std::vector<std::string> Library;
    const auto File = [&](StringRef Folder, Owner ByFlag) {
      const IncludeFolder &Judged = judgeFolder(Folder, Root);
      const Owner Holds =
          Judged.Holds == Owner::Unknown ? ByFlag : Judged.Holds;
      if (Holds != Owner::Toolchain)
        (Holds == Owner::Project ? Own : Library).push_back(Judged.Real);
    };
    for (const std::string &Folder : Flags.Folders)
      File(Folder, Owner::Project);
    for (const std::string &Folder : Flags.SystemFolders)
      File(Folder, Owner::Library);
    for (std::string &Folder : Flags.QuoteFolders)
      Folder = judgeFolder(Folder, Root).Real;
    Flags.Folders = std::move(Own);
    Flags.SystemFolders = std::move(Library);
    erase_if(Flags.ForcedIncludes, isBuiltIn);
  }

  /// Finds each source's headers, and the folders of those that no database
  /// lists.
  void followIncludes() {
    for (const auto &[Path, File] : Chosen.Sources) {
      CompileFlags Given = File.Entry ? File.Entry->Flags : CompileFlags();
      Given.append(UserFlags);
      refileFolders(Given, File.Root);
      // A listed source needs no folder from what its libraries include.
      if (File.Entry)
        Given.SystemFolders.clear();
      Closures[Path] =
          checkoutAt(File.Root).Resolver.resolve(Path, Given, !File.Entry);
    }
  }

  void dropFragments() {
    std::map<std::string, std::string> Absorbed;
    for (const auto &[Path, File] : Chosen.Sources)
      // Of two files that include each other, one must stay.
      if (!File.Entry && !Absorbed.contains(Path))
        for (const std::string &Inner : Closures[Path].AbsorbedSources) {
          Absorbed.try_emplace(Inner, Path);
          if (const std::string Target = followLink(Inner); Target != Path)
            Absorbed.try_emplace(Target, Path);
        }
    for (const auto &[Inner, Outer] : Absorbed)
      if (const auto It = Chosen.Sources.find(Inner);
          It != Chosen.Sources.end() && !It->second.IsNamed) {
        Result.Omitted.push_back(
            {Inner, "analysed as part of " + displayPath(Outer)});
        Chosen.Sources.erase(It);
      }
  }

  /// The files that the sources may include, and the sources themselves.
  StringSet<> reachedFiles(bool WithListed) const {
    StringSet<> Reached;
    for (const auto &[Path, File] : Chosen.Sources)
      if (WithListed || !File.Entry)
        Reached.insert_range(Closures.at(Path).Files);
    return Reached;
  }

  /// A source may be left out of one folder, and yet be named or included.
  void forgetReachedOmissions() {
    const StringSet<> Reached = reachedFiles(/*WithListed=*/true);
    erase_if(Result.Omitted, [&](const Omission &Left) {
      return Left.RegistersAt != 0 && Reached.contains(Left.Path);
    });
  }

  void findSwitches() {
    const StringSet<> Reached = reachedFiles(/*WithListed=*/false);
    std::vector<const Outline *> Read;
    for (const StringRef Path : Reached.keys())
      Read.push_back(&Outlines.get(Path));
    Result.Switches = findCudaSwitches(Read);
  }

  void warnOfUnlisted() {
    if (Chosen.Unlisted.empty())
      return;
    StringSet<> Seen = reachedFiles(/*WithListed=*/true);
    std::vector<StringRef> Missed;
    for (const std::string &Path : Chosen.Unlisted)
      if (Seen.insert(Path).second) {
        Missed.emplace_back(Path);
        Result.Omitted.push_back({Path, "not in the compilation database"});
      }
    if (Missed.empty())
      return;
    Result.Warnings.push_back(
        "the compilation database may be stale: it does not list '" +
        displayPath(Missed.front()) + "', which registers ops" +
        (Missed.size() == 1 ? ""
                            : ", nor " + utostr(Missed.size() - 1) +
                                  " more that --verbose names") +
        "\nthose ops are not analysed; write the database again, or if the "
        "build leaves a file out on purpose, 'exclude' it in the settings");
  }

  std::optional<facts::Failure> findDefect(StringRef Path, StringRef Header) {
    if (const StringRef Defect = Outlines.get(Path).Defect; !Defect.empty())
      return describeDefect(Defect);
    if (!Header.empty())
      return describeDefect(Outlines.get(Header).Defect, Header);
    return std::nullopt;
  }

  Unit makeUnit(const std::string &Path, const Source &File) {
    const IncludeClosure &Closure = Closures.at(Path);
    const Checkout &Home = checkoutAt(File.Root);
    CompileFlags Flags;
    Flags.IsHip = (!File.Entry && Closure.NeedsHip) ||
                  StringRef(Path).ends_with(".hip") ||
                  (File.Entry && isHip(Path, File.Entry, Outlines));
    Flags.IsCuda = !Flags.IsHip && StringRef(Path).ends_with(".cu");
    const bool SeesHip = Chosen.TakesHip || Flags.IsHip || UserFlags.IsHip;
    if (SeesHip)
      append_values(Flags.Macros, "-D__HIP_PLATFORM_AMD__=1", "-DUSE_ROCM=1");
    if (File.Entry) {
      Flags.append(File.Entry->Flags);
    } else {
      for (const std::string &Switch : Result.Switches)
        Flags.Macros.push_back("-D" + Switch);
      if (UserFlags.IsCuda.value_or(*Flags.IsCuda))
        append_range(Flags.Macros, Home.NvccMacros);
      Flags.Macros.emplace_back("-DTORCH_API_INCLUDE_EXTENSION_H");
      // The build may turn it on, and its threads do not inherit a guard.
      Flags.Others.emplace_back("-fopenmp");
    }
    if (isOlder(Flags.Standard, Result.Tools.Standard))
      Flags.Standard = Result.Tools.Standard;
    Flags.append(UserFlags);
    refileFolders(Flags, File.Root);
    Flags.append(Closure.Flags);
    if (SeesHip && !Result.Tools.Hip.empty() &&
        !is_contained(Flags.SystemFolders, Result.Tools.Hip))
      Flags.SystemFolders.push_back(Result.Tools.Hip);
    if (none_of(Flags.Macros, [](StringRef Flag) {
          return macroName(Flag) == "TORCH_EXTENSION_NAME";
        }))
      Flags.Macros.emplace_back("-DTORCH_EXTENSION_NAME=_C");
    return {Path, std::move(Flags), File.Entry != nullptr,
            File.Entry ? std::vector<std::string>() : Home.ScriptMacros,
            findDefect(Path, Closure.DefectiveHeader)};
  }

  const ProjectOptions &Options;
  CompileFlags UserFlags;
  std::optional<Database> Listed;
  OutlineCache Outlines;
  /// Apart, since what these include says nothing of the project's needs.
  OutlineCache ForeignOutlines;
  Tree Files = Tree([this](const TreeEntry &File, StringRef RelativePath) {
    return isSourceFile(File.Path) &&
           registersCudaOps(RelativePath, ForeignOutlines.get(File.Place));
  });
  Selection Chosen;
  std::map<std::string, Checkout> Checkouts;
  StringMap<IncludeClosure> Closures;
  Project Result;
};

} // namespace

Expected<Project> discoverProject(const ProjectOptions &Options,
                                  ArrayRef<std::string> CompilerFolders) {
  return Discovery(Options, CompilerFolders).run();
}

} // namespace samedev
