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

/// One way in which a source is compiled.
struct Compilation {
  BuildCommand Command;
  const SelectedSource *File;
  IncludeClosure Closure;

  /// Whether nothing but a guess has it compiled.
  bool isOptional() const {
    return Command.Origin == FlagOrigin::Guess && !File->IsNamed;
  }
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
      if (Error Failure = readDatabase(Options.Database).moveInto(Db))
        return Failure;
    if (Error Failure = selectSources(Options.Paths, Db ? &*Db : nullptr,
                                      Builds, Options.Excludes, Files, Scans,
                                      Options.ReadsPython ? &Scripts : nullptr)
                            .moveInto(Choice))
      return Failure;
    Result.Roots = std::move(Choice.Roots);
    Result.Omissions = std::move(Choice.Omissions);
    append_range(Result.Warnings, Choice.Warnings);
    if (!Db)
      for (const std::string &Root : Result.Roots) {
        append_range(Result.BuildFiles, Builds.at(Root).Inputs);
        append_range(Result.ClosedFolders, Builds.at(Root).ClosedFolders);
      }

    Result.Python = std::move(Choice.Python);
    if (Choice.Sources.empty())
      return std::move(Result);

    PythonEnvironment Python(Result.Roots);
    const ToolchainOptions ToolOptions = toolchainOptions();
    if (Options.KnownTools)
      Result.Tools = *Options.KnownTools;
    else if (Error Failure =
                 findToolchain(ToolOptions, Python).moveInto(Result.Tools))
      return Failure;
    UnitBuilder Units(Result, UserFlags, Choice.TakesHip, Files, Scans);
    for (const auto &[Path, File] : Choice.Sources)
      for (BuildCommand &Command : commandsOf(Path, File)) {
        IncludeClosure Closure = Units.followIncludes(Command, File.Root);
        Plan.push_back({std::move(Command), &File, std::move(Closure)});
      }
    addLibraries(Result.Tools, ToolOptions, Python,
                 [&](const model::Framework &Row) {
                   return Scans.anyIncludes([&](StringRef Header) {
                     return findLibraryOf(Header) == &Row;
                   });
                 });
    dropFragments();
    dropTests();
    findSwitches();
    warnOfUnlisted();
    forgetReachedOmissions();
    for (const auto &[Command, File, Closure] : Plan)
      add(Units.makeUnit(Command, File->Root, Closure));
    if (Result.Units.empty() && !Choice.HasPythonKernels)
      return createStringError("there are only tests to analyse\n"
                               "name a file to analyse it all the same");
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

  std::vector<BuildCommand> commandsOf(const std::string &Path,
                                       const SelectedSource &File) {
    std::vector<BuildCommand> Commands;
    if (File.Entry)
      Commands.push_back(commandOf(*File.Entry));
    else if (!Db)
      append_range(Commands,
                   make_pointee_range(Builds.commandsFor(File.Root, Path)));
    if (Commands.empty())
      Commands.emplace_back().SpareMacros =
          Db ? std::vector<std::string>()
             : Builds.macrosBeside(File.Root, Path);
    for (BuildCommand &Each : Commands)
      Each.Path = Path;
    return Commands;
  }

  /// Modules that compile a source alike share one unit.
  void add(Unit New) {
    unsigned Earlier = 0;
    for (Unit &Other : reverse(Result.Units)) {
      if (Other.Path != New.Path)
        break;
      if (Other.Flags == New.Flags && Other.SpareMacros == New.SpareMacros) {
        append_range(Other.Modules, New.Modules);
        return;
      }
      ++Earlier;
    }
    New.Id = Earlier == 0 ? New.Path : New.Path + " " + utostr(Earlier);
    if (Earlier == 0 && Scans.get(New.Path).IsBlank)
      Result.Warnings.push_back("'" + displayPath(New.Path) + "' is empty");
    Result.Units.push_back(std::move(New));
  }

  /// `ReasonFor` yields nothing for a source that is to stay.
  void drop(function_ref<std::string(const Compilation &)> ReasonFor) {
    erase_if(Plan, [&](const Compilation &Each) {
      const std::string Reason = Each.isOptional() ? ReasonFor(Each) : "";
      if (!Reason.empty())
        Result.Omissions.push_back({Each.Command.Path, Reason});
      return !Reason.empty();
    });
  }

  void dropFragments() {
    std::map<std::string, std::string> Absorbed;
    for (const auto &[Command, File, Closure] : Plan) {
      // Of two files that include each other, one must stay.
      if (File->Entry || Absorbed.contains(Command.Path))
        continue;
      const std::string &Outer =
          Command.Composed ? Command.Script : Command.Path;
      if (Command.Composed)
        for (const std::string &Inner : Command.Composed->files())
          Absorbed.try_emplace(Inner, Outer);
      for (const std::string &Inner : Closure.AbsorbedSources) {
        Absorbed.try_emplace(Inner, Outer);
        if (const std::string Target = followLink(Inner); Target != Outer)
          Absorbed.try_emplace(Target, Outer);
      }
    }
    drop([&](const Compilation &Each) {
      const auto It = Absorbed.find(Each.Command.Path);
      return It == Absorbed.end()
                 ? ""
                 : "analysed as part of " + displayPath(It->second);
    });
  }

  void dropTests() {
    drop([&](const Compilation &Each) {
      const bool Registers = any_of(Each.Closure.Files, [&](StringRef Path) {
        return Scans.get(Path).RegistersAt != 0;
      });
      return Each.Closure.NeedsTestFramework && !Registers ? NoOps.str() : "";
    });
  }

  /// The files that the sources may include, and the sources themselves.
  StringSet<> reachedFiles(bool WithListed) const {
    StringSet<> Reached;
    for (const Compilation &Each : Plan)
      if (WithListed || !Each.File->Entry)
        Reached.insert_range(Each.Closure.Files);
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
  PythonScanCache Scripts = PythonScanCache(Options.Jobs);
  BuildCache Builds = BuildCache(Files, Scripts);
  Selection Choice;
  /// Sorted by path.
  std::vector<Compilation> Plan;
  Project Result;
};

} // namespace

Expected<Project> discoverProject(const ProjectOptions &Options,
                                  ArrayRef<std::string> CompilerFolders) {
  return Discovery(Options, CompilerFolders).run();
}

} // namespace samedev
