#include "tool/driver/Run.h"
#include "tool/cache/CachedLint.h"
#include "tool/compiler/CompilerFactory.h"
#include "tool/driver/RuntimeUsers.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/fix/Apply.h"
#include "tool/fix/Plan.h"
#include "tool/project/Discovery.h"
#include "tool/project/Hints.h"
#include "tool/project/RequiredHeaders.h"
#include "tool/python/CachedReach.h"
#include "tool/report/Choices.h"
#include "tool/report/Text.h"
#include "tool/stages/Link.h"
#include "tool/text/Lexing.h"
#include "tool/text/Strings.h"
#include "tool/triage/Triage.h"
#include "llvm/Support/FormatVariadic.h"
#include <malloc.h>

using namespace llvm;

namespace samedev {

Error Run::configure() {
  if (Error Failure = (Args.SettingsFile.empty()
                           ? findSettings(Args.Project.Paths, allRules())
                           : readSettings(Args.SettingsFile, allRules()))
                          .moveInto(Config))
    return Failure;
  for (const std::string &Glob : Args.Excludes)
    if (Error Failure = Config.Excludes.add(Glob, workingFolder()))
      return createStringError("--exclude '" + Glob +
                               "' is no glob: " + toString(std::move(Failure)));
  if (Args.Verbose)
    errs() << "settings: "
           << (Config.Path.empty() ? "none"
                                   : printable(displayPath(Config.Path)))
           << '\n';
  return chooseRules();
}

Error Run::chooseRules() {
  Options.Strict = isStrict(Args.Rules, Config.Rules);
  Options.ExplainTensors = Args.ListsOps || Args.Format == OutputFormat::Html;
  Options.Jobs = Args.Jobs;
  Options.OpMebibytes = Args.OpMebibytes;
  Options.TracedOp = Args.TracedOp;
  Options.CrashIn = Args.CrashIn;
  return selectRules(allRules(), Args.Rules, Config.Rules)
      .moveInto(Options.Rules);
}

Error Run::loadBaseline() {
  const std::string &Path =
      Args.Baseline.empty() ? Config.Silencing.Baseline : Args.Baseline;
  if (Path.empty() || Args.NoBaseline || !Args.NewBaseline.empty())
    return Error::success();
  return readBaseline(Path).moveInto(Baseline);
}

ProjectOptions Run::projectOptions() const {
  ProjectOptions Result = Args.Project;
  Result.ConfiguredFlags = Config.Flags;
  Result.Excludes = Config.Excludes;
  Result.Jobs = Args.Jobs;
  // An editor asks about one source of C++, and cannot wait.
  Result.ReadsPython = Config.ReadsPython && Args.Action != Command::File;
  return Result;
}

Error Run::discover() {
  std::vector<std::string> CompilerFolders;
  if (Error Failure = findCompilerFolders().moveInto(CompilerFolders))
    return Failure;
  if (Error Failure =
          discoverProject(projectOptions(), CompilerFolders).moveInto(Proj))
    return Failure;
  Prefixes = prefixesOf(Proj);
  if (!std::exchange(HasWarned, true)) {
    for (const std::string &Warning : Proj.Warnings)
      printWarning(Warning, errs());
    if (Args.Verbose)
      printChoices(Proj, errs());
  }
  return requireCudaForKernels(Proj);
}

ParseOptions Run::parseOptions() const {
  const bool HasSiblings =
      Args.Action == Command::Extract || Args.Action == Command::File;
  return {Args.Jobs,   Args.FileTimeout, Args.FullParse, Args.Verbose,
          HasSiblings, Config.Decls,     !Args.DumpFacts};
}

/// Any file's facts could carry them. In the first one's they reach one shard.
static void addOmissions(const Project &Proj, ParsedFile &First) {
  for (const Omission &Left : Proj.Omissions) {
    if (Left.RegistersAt == 0)
      continue;
    const auto Path = static_cast<facts::StringId>(First.Strings.size());
    First.Strings.push_back(Left.Path);
    First.Omissions.push_back(
        {{Path, Left.RegistersAt, 1},
         isScript(Left.Path)
             ? "this module is not analysed: " + Left.Reason
             : "this source registers ops, but was left out (" + Left.Reason +
                   "); name it to analyse it, or 'exclude' it in the settings",
         Left.Launches});
  }
}

PythonProject::Selection Run::parsePython() {
  Python.emplace(Proj.Python, Prefixes, Args.Jobs, Store);
  // One shard carries it all.
  if (Args.Action == Command::Extract && Args.Part.Number != 1)
    return {};
  return Python->launching();
}

/// Its files follow those of C++, each with a unit that only has its path.
static void addPython(PythonProject::Selection Launching,
                      ParsedProject &Parses) {
  for (const std::string &Warning : Launching.Warnings)
    printWarning(Warning, errs());
  for (auto [File, Hash] : zip_equal(Launching.Files, Launching.Digests)) {
    Unit &Added = Parses.Units.emplace_back();
    Added.Path = Added.Id = File.Path;
    Parses.Inputs.emplace_back().OwnFiles = {
        {File.Path, FileQuery::Contents,
         queryFile(FileQuery::Contents, File.Path)}};
    Parses.Digests.push_back(Hash);
    Parses.Facts.push_back(std::move(File));
  }
}

Error Run::parse(ArrayRef<Unit> Units, const ParseOptions &How) {
  Parses = {};
  PythonProject::Selection Launching;
  const auto ParsePython = [&] { Launching = parsePython(); };
  if (Proj.Units.empty())
    ParsePython();
  else if (Error Failure = parseProject(Proj, Units, How, Store, ParsePython)
                               .moveInto(Parses))
    return Failure;
  addPython(std::move(Launching), Parses);
  // Each process that judges ops starts with all that this one holds.
  malloc_trim(0);
  for (ParsedFile &File : Parses.Facts) {
    if (File.Failed && File.Hint.empty())
      File.Hint = chooseHint(*File.Failed, Proj);
    if (Proj.Units.empty()
            ? &File == Parses.Facts.data()
            : File.Unit == Proj.Units.front().Id && File.Configuration.empty())
      addOmissions(Proj, File);
  }

  Texts = {};
  OwnFiles = ownFiles(Proj, Parses.Units, Parses.Inputs);
  return requireToolchainHeaders(Parses.Facts, Proj);
}

Error Run::loadBundles() {
  LinkInputs Inputs;
  if (Error Failure = readBundles(Args.Bundles).moveInto(Inputs))
    return Failure;
  OtherSources.emplace();
  Parses = std::move(Inputs.Parses);
  Prefixes = std::move(Inputs.Prefixes);
  Proj.Roots = std::move(Inputs.Roots);
  Config.Rules = std::move(Inputs.Rules);
  Config.Silencing = std::move(Inputs.Silencing);
  for (auto &[Path, Text] : Inputs.CommentedFiles) {
    OwnFiles.push_back(Path);
    Texts.provide(Path, std::move(Text));
  }
  return Args.SettingsFile.empty() ? chooseRules() : configure();
}

/// Any doubt may be one that the absent files would settle.
static void allowForAbsentFiles(Report &Outcome,
                                ArrayRef<std::string> AbsentSources) {
  Outcome.AbsentFiles = AbsentSources.size();
  if (AbsentSources.empty())
    return;
  erase_if(Outcome.Failed, [&](const FailedFile &File) {
    return binary_search(AbsentSources, File.Path);
  });
  erase_if(Outcome.Findings, [](const Finding &Fault) {
    return Fault.Rule == ruleOf(RuleId::UnverifiedOp).Name;
  });
}

ArrayRef<std::string> Run::otherSources() {
  if (OtherSources)
    return *OtherSources;
  ProjectOptions Everything = projectOptions();
  Everything.Paths = Proj.Roots;
  Everything.KnownTools = Proj.Tools;
  const std::optional<Project> All =
      expectedToOptional(discoverProject(Everything, Proj.CompilerFolders));
  OtherSources.emplace();
  for (const Unit &Each : All ? ArrayRef(All->Units) : ArrayRef<Unit>())
    if (!std::ranges::binary_search(Proj.Units, Each.Path, {}, &Unit::Path))
      OtherSources->push_back(Each.Path);
  return *OtherSources;
}

std::optional<Position> Run::findInOtherSources(StringRef Name) {
  for (const std::string &Path : otherSources()) {
    // Such a folder links no source of another's.
    if (any_of(Proj.ClosedFolders, [&](StringRef Folder) {
          return isWithin(Path, Folder) &&
                 none_of(Proj.Units, [&](const Unit &Source) {
                   return isWithin(Source.Path, Folder);
                 });
        }))
      continue;
    const std::string Text = readOrEmpty(Path);
    if (!StringRef(Text).contains(Name))
      continue;
    const char *First = nullptr;
    forEachIdentifier(Text, [&](StringRef Word) {
      if (!First && Word == Name)
        First = Word.data();
    });
    if (First)
      return Texts.positionOf(Path, First - Text.data());
  }
  return std::nullopt;
}

RunScope Run::scope() {
  const auto FindStrictly = [this] {
    LintOptions Stricter = Options;
    Stricter.Strict = true;
    CachedVerdicts Earlier = {Prefixes, Parses.Digests};
    return lintWithCache(Parses.Facts, Stricter, Earlier, Store).Findings;
  };
  return {allRules(),
          Options.Rules,
          Parses.Facts,
          OwnFiles,
          [this] { return isWhole(); },
          FindStrictly};
}

Report Run::lint() {
  Options.IsPartial = !Parses.AbsentSources.empty();
  if (!Options.IsPartial)
    Options.MentionOf = [this](StringRef Name) {
      return findInOtherSources(Name);
    };
  CachedVerdicts Earlier = {Prefixes, Parses.Digests};
  Report Outcome = lintWithCache(Parses.Facts, Options, Earlier, Store);
  if (Args.Verbose)
    errs() << formatv("judged {0}, and reused the verdicts on {1}\n",
                      counted(Earlier.Counts.Judged, "op"),
                      Earlier.Counts.Reused)
           << "Z3 gave " << counted(Earlier.Counts.NewAnswers, "new answer")
           << '\n';
  allowForAbsentFiles(Outcome, Parses.AbsentSources);
  // A file in which only a function is broken has no hint yet.
  for (FailedFile &File : Outcome.Failed)
    if (File.Hint.empty())
      File.Hint = chooseHint(File.Reason, Proj);
  if (Python)
    addReach(Outcome, Parses.Facts, *Python, Options.OpMebibytes, Prefixes,
             Store);
  std::optional<StringSet<>> RuntimeUsers;
  planFixes(Outcome, Texts, Proj.Roots, [&](StringRef Path) {
    if (!RuntimeUsers)
      RuntimeUsers = findRuntimeUsers(Proj, Parses);
    return RuntimeUsers->contains(Path);
  });
  normaliseFixes(Outcome);
  applyComments(Outcome, Texts, scope());
  applyPathIgnores(Outcome, Config.Silencing);
  SpareEntries = applyBaseline(Outcome, Baseline, scope());
  keepStreamsTogether(Outcome);
  hideNeedlessSuggestions(Outcome);
  return Outcome;
}

} // namespace samedev
