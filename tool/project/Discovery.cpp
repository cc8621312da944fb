#include "tool/project/Discovery.h"
#include "tool/compilation/BuildMacros.h"
#include "tool/files/Paths.h"
#include "tool/project/Selection.h"
#include "tool/project/UnitBuilder.h"
#include "tool/toolchain/Libraries.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <map>

using namespace llvm;

namespace samedev {

namespace {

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
      if (Error Failure = readDatabase(Options.Database).moveInto(Db))
        return Failure;
    if (Error Failure = selectSources(Options.Paths, Db ? &*Db : nullptr,
                                      Options.Excludes, Files, Scans)
                            .moveInto(Choice))
      return Failure;
    Result.Roots = std::move(Choice.Roots);
    Result.Omissions = std::move(Choice.Omissions);
    append_range(Result.Warnings, Choice.Warnings);

    PythonEnvironment Python(Result.Roots);
    const ToolchainOptions ToolOptions = toolchainOptions();
    if (Options.KnownTools)
      Result.Tools = *Options.KnownTools;
    else if (Error Failure =
                 findToolchain(ToolOptions, Python).moveInto(Result.Tools))
      return Failure;
    UnitBuilder Units(Result, UserFlags, Choice.TakesHip, Files, Scans);
    for (const auto &[Path, File] : Choice.Sources)
      Closures[Path] = Units.followIncludes(Path, File);
    addLibraries(Result.Tools, ToolOptions, Python,
                 [&](const model::Framework &Row) {
                   return Scans.anyIncludes([&](StringRef Header) {
                     return findLibraryOf(Header) == &Row;
                   });
                 });
    dropFragments();
    findSwitches();
    warnOfUnlisted();
    forgetReachedOmissions();
    for (const auto &[Path, File] : Choice.Sources) {
      Result.Units.push_back(Units.makeUnit(Path, File, Closures.at(Path)));
      if (Scans.get(Path).IsBlank)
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

  ToolchainOptions toolchainOptions() const {
    ToolchainOptions ToolOptions{Options.TorchRoot, Options.CudaRoot, {}, {}};
    StringSet<> Seen;
    const auto AddFolders = [&](const CompileFlags &Flags) {
      for (const std::string &Folder :
           concat<const std::string>(Flags.Folders, Flags.SystemFolders))
        if (Seen.insert(Folder).second)
          ToolOptions.BuildFolders.push_back(Folder);
    };
    AddFolders(UserFlags);
    for (const auto &[Path, File] : Choice.Sources) {
      if (!File.Entry)
        continue;
      AddFolders(File.Entry->Flags);
      if (!is_contained(ToolOptions.BuildCudaRoots, File.Entry->CudaRoot))
        ToolOptions.BuildCudaRoots.push_back(File.Entry->CudaRoot);
    }
    return ToolOptions;
  }

  void dropFragments() {
    std::map<std::string, std::string> Absorbed;
    for (const auto &[Path, File] : Choice.Sources)
      // Of two files that include each other, one must stay.
      if (!File.Entry && !Absorbed.contains(Path))
        for (const std::string &Inner : Closures[Path].AbsorbedSources) {
          Absorbed.try_emplace(Inner, Path);
          if (const std::string Target = followLink(Inner); Target != Path)
            Absorbed.try_emplace(Target, Path);
        }
    for (const auto &[Inner, Outer] : Absorbed)
      if (const auto It = Choice.Sources.find(Inner);
          It != Choice.Sources.end() && !It->second.IsNamed) {
        Result.Omissions.push_back(
            {Inner, "analysed as part of " + displayPath(Outer)});
        Choice.Sources.erase(It);
      }
  }

  /// The files that the sources may include, and the sources themselves.
  StringSet<> reachedFiles(bool WithListed) const {
    StringSet<> Reached;
    for (const auto &[Path, File] : Choice.Sources)
      if (WithListed || !File.Entry)
        Reached.insert_range(Closures.at(Path).Files);
    return Reached;
  }

  /// A source may be left out of one folder, and yet be named or included.
  void forgetReachedOmissions() {
    const StringSet<> Reached = reachedFiles(/*WithListed=*/true);
    erase_if(Result.Omissions, [&](const Omission &Left) {
      return Left.RegistersAt != 0 && Reached.contains(Left.Path);
    });
  }

  void findSwitches() {
    const StringSet<> Reached = reachedFiles(/*WithListed=*/false);
    std::vector<const SourceScan *> Read;
    for (const StringRef Path : Reached.keys())
      Read.push_back(&Scans.get(Path));
    Result.Switches = findCudaSwitches(Read);
  }

  void warnOfUnlisted() {
    if (Choice.Unlisted.empty())
      return;
    StringSet<> Seen = reachedFiles(/*WithListed=*/true);
    std::vector<StringRef> Missed;
    for (const std::string &Path : Choice.Unlisted)
      if (Seen.insert(Path).second) {
        Missed.emplace_back(Path);
        Result.Omissions.push_back({Path, "not in the compilation database"});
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

  const ProjectOptions &Options;
  CompileFlags UserFlags;
  std::optional<Database> Db;
  SourceScanCache Scans;
  /// Apart, since what these include says nothing of the project's needs.
  SourceScanCache ForeignScans;
  Tree Files = Tree([this](const TreeEntry &File, StringRef RelativePath) {
    return isSourceFile(File.Path) &&
           registersCudaOps(RelativePath, ForeignScans.get(File.RealPath));
  });
  Selection Choice;
  StringMap<IncludeClosure> Closures;
  Project Result;
};

} // namespace

Expected<Project> discoverProject(const ProjectOptions &Options,
                                  ArrayRef<std::string> CompilerFolders) {
  return Discovery(Options, CompilerFolders).run();
}

} // namespace samedev
