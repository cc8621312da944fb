#include "tool/driver/Run.h"
#include "tool/cache/CachedLint.h"
#include "tool/compiler/CompilerFactory.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/fix/Apply.h"
#include "tool/fix/Plan.h"
#include "tool/project/Discovery.h"
#include "tool/project/Hints.h"
#include "tool/project/RequiredHeaders.h"
#include "tool/report/Choices.h"
#include "tool/report/Text.h"
#include "tool/stages/Link.h"
#include "tool/text/Lexing.h"
#include "tool/text/Strings.h"
#include "tool/triage/Triage.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace samedev {

Error Run::configure() {
  if (Error Failure = (Asked.SettingsFile.empty()
                           ? findSettings(Asked.Project.Paths, allRules())
                           : readSettings(Asked.SettingsFile, allRules()))
                          .moveInto(Configured))
    return Failure;
  if (Asked.Verbose)
    errs() << "settings: "
           << (Configured.Path.empty()
                   ? "none"
                   : printable(displayPath(Configured.Path)))
           << '\n';
  return chooseRules();
}

Error Run::chooseRules() {
  Options.Strict = isStrict(Asked.Rules, Configured.Rules);
  Options.ExplainTensors = Asked.ListsOps;
  Options.Jobs = Asked.Jobs;
  Options.OpMebibytes = Asked.OpMebibytes;
  Options.CrashIn = Asked.CrashIn;
  return selectRules(allRules(), Asked.Rules, Configured.Rules)
      .moveInto(Options.Rules);
}

Error Run::loadBaseline() {
  const std::string &Path =
      Asked.Baseline.empty() ? Configured.Waived.Baseline : Asked.Baseline;
  if (Path.empty() || Asked.NoBaseline || !Asked.NewBaseline.empty())
    return Error::success();
  return readBaseline(Path).moveInto(Baseline);
}

ProjectOptions Run::projectOptions() const {
  ProjectOptions Wanted = Asked.Project;
  Wanted.ConfiguredFlags = Configured.Flags;
  Wanted.Excluded = Configured.Excluded;
  return Wanted;
}

Error Run::discover() {
  std::vector<std::string> CompilerFolders;
  if (Error Failure = findCompilerFolders().moveInto(CompilerFolders))
    return Failure;
  if (Error Failure =
          discoverProject(projectOptions(), CompilerFolders).moveInto(Found))
    return Failure;
  Prefixes = prefixesOf(Found);
  if (!std::exchange(HasWarned, true)) {
    for (const std::string &Warning : Found.Warnings)
      printWarning(Warning, errs());
    if (Asked.Verbose)
      printChoices(Found, errs());
  }
  return requireCudaForKernels(Found);
}

ParseOptions Run::parseOptions() const {
  const bool HasSiblings =
      Asked.Action == Command::Extract || Asked.Action == Command::File;
  return {Asked.Jobs,    Asked.FileTimeout, Asked.FullParse,
          Asked.Verbose, HasSiblings,       Configured.Declared};
}

/// Any file's facts could carry them. In the first one's they reach one shard.
static void addOmissions(const Project &Found, facts::FileFacts &First) {
  for (const Omission &Left : Found.Omitted) {
    if (Left.RegistersAt == 0)
      continue;
    const auto Path = static_cast<facts::StringId>(First.Strings.size());
    First.Strings.push_back(Left.Path);
    First.Omissions.push_back(
        {{Path, Left.RegistersAt, 1},
         "this source registers ops, but was left out (" + Left.Reason +
             "); name it to analyse it, or 'exclude' it in the settings",
         Left.Launches});
  }
}

Error Run::parse(const Project &Sources, const ParseOptions &How) {
  if (Error Failure = parseProject(Sources, How, Entries).moveInto(Parsed))
    return Failure;
  for (facts::FileFacts &File : Parsed.Facts) {
    if (File.Failed && File.Failed->Cure.empty())
      File.Failed->Cure = likelyCure(*File.Failed, Found);
    if (File.Path == Found.Units.front().Path)
      addOmissions(Found, File);
  }

  Texts = {};
  OwnFiles = ownFiles(Sources, Sources.Units, Parsed.Bases);
  return requireToolchainHeaders(Parsed.Facts, Found);
}

Error Run::gather() {
  Gathered Inputs;
  if (Error Failure = gatherBundles(Asked.Bundles).moveInto(Inputs))
    return Failure;
  OtherSources.emplace();
  Parsed = std::move(Inputs.Parsed);
  Prefixes = std::move(Inputs.Prefixes);
  Found.Roots = std::move(Inputs.Roots);
  Configured.Rules = std::move(Inputs.Rules);
  Configured.Waived = std::move(Inputs.Waived);
  for (auto &[Path, Text] : Inputs.Commented) {
    OwnFiles.push_back(Path);
    Texts.provide(Path, std::move(Text));
  }
  return Asked.SettingsFile.empty() ? chooseRules() : configure();
}

/// Any doubt may be one that the absent files would settle.
static void forgiveAbsence(Report &Outcome, ArrayRef<std::string> Absent) {
  Outcome.AbsentFiles = Absent.size();
  if (Absent.empty())
    return;
  erase_if(Outcome.Failed, [&](const FailedFile &File) {
    return binary_search(Absent, File.Path);
  });
  erase_if(Outcome.Findings, [](const Finding &Fault) {
    return Fault.Rule == ruleOf(RuleId::UnverifiedOp).Name;
  });
}

ArrayRef<std::string> Run::otherSources() {
  if (OtherSources)
    return *OtherSources;
  ProjectOptions Everything = projectOptions();
  Everything.Paths = Found.Roots;
  Everything.KnownTools = Found.Tools;
  const std::optional<Project> All =
      expectedToOptional(discoverProject(Everything, Found.CompilerFolders));
  OtherSources.emplace();
  for (const Unit &Each : All ? ArrayRef(All->Units) : ArrayRef<Unit>())
    if (!std::ranges::binary_search(Found.Units, Each.Path, {}, &Unit::Path))
      OtherSources->push_back(Each.Path);
  return *OtherSources;
}

std::optional<Position> Run::findInOtherSources(StringRef Name) {
  for (const std::string &Path : otherSources()) {
    const std::string Text = readOrEmpty(Path);
    if (!StringRef(Text).contains(Name))
      continue;
    const std::string Code = blankCommentsAndLiterals(Text);
    const char *First = nullptr;
    forEachIdentifier(Code, [&](StringRef Word) {
      if (!First && Word == Name)
        First = Word.data();
    });
    if (First)
      return Texts.positionOf(Path, First - Code.data());
  }
  return std::nullopt;
}

RunScope Run::scope() {
  const auto FindStrictly = [this] {
    LintOptions Stricter = Options;
    Stricter.Strict = true;
    CachedVerdicts Earlier = {Prefixes, Parsed.Digests};
    return lintWithCache(Parsed.Facts, Stricter, Earlier, Entries).Findings;
  };
  return {allRules(),
          Options.Rules,
          Parsed.Facts,
          OwnFiles,
          [this] { return isWhole(); },
          FindStrictly};
}

Report Run::judge() {
  Options.IsPartial = !Parsed.Absent.empty();
  if (!Options.IsPartial)
    Options.MentionOf = [this](StringRef Name) {
      return findInOtherSources(Name);
    };
  CachedVerdicts Earlier = {Prefixes, Parsed.Digests};
  Report Outcome = lintWithCache(Parsed.Facts, Options, Earlier, Entries);
  if (Asked.Verbose)
    errs() << formatv("judged {0}, and reused the verdicts on {1}\n",
                      counted(Earlier.Judged, "op"), Earlier.Reused);
  forgiveAbsence(Outcome, Parsed.Absent);
  planFixes(Outcome, Texts, Found.Roots);
  normaliseFixes(Outcome);
  applyComments(Outcome, Texts, scope());
  applyPathIgnores(Outcome, Configured.Waived);
  SpareEntries = applyBaseline(Outcome, Baseline, scope());
  keepStreamsTogether(Outcome);
  return Outcome;
}

} // namespace samedev
