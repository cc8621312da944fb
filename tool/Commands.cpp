#include "tool/Commands.h"
#include "checks/rules/Lint.h"
#include "tool/Settings.h"
#include "tool/cache/VerdictCache.h"
#include "tool/parse/Invocation.h"
#include "tool/parse/Parse.h"
#include "tool/project/Paths.h"
#include "tool/report/Choices.h"
#include "tool/report/Cure.h"
#include "tool/report/Json.h"
#include "tool/report/OpsTable.h"
#include "tool/report/Text.h"
#include "tool/report/Wording.h"
#include "tool/stages/Depfile.h"
#include "tool/stages/Extract.h"
#include "tool/stages/Link.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include <chrono>

using namespace llvm;

namespace samedev {

static Store openStore(const Request &Asked) {
  SmallString<128> Folder(Asked.CacheFolder);
  if (Folder.empty() && sys::path::cache_directory(Folder))
    sys::path::append(Folder, "samedev");
  if (Asked.NoCache)
    Folder.clear();
  if (Asked.Verbose)
    errs() << "cache: "
           << (Folder.empty() ? "none" : printable(displayPath(Folder)))
           << '\n';
  return Folder.empty() ? Store() : Store(Folder, Asked.CacheBytes);
}

static std::vector<FailedFile> failuresIn(ArrayRef<facts::FileFacts> Files) {
  std::vector<FailedFile> Failed;
  for (const facts::FileFacts &File : Files)
    if (File.Failed)
      Failed.push_back({File.Path, *File.Failed});
  return Failed;
}

namespace {

class Run {
public:
  explicit Run(const Request &Asked)
      : Asked(Asked), Entries(openStore(Asked)) {}

  Expected<ExitStatus> run() {
    const scope_exit CloseCache([&] {
      Entries.trim();
      if (!Entries.trouble().empty())
        printWarning(Entries.trouble().str() +
                         "\nonly speed is lost; name another folder with "
                         "--cache-dir, or pass --no-cache",
                     errs());
    });
    if (Asked.Action == Command::Link)
      return link();
    if (Error Failure = configure())
      return Failure;
    if (Error Failure = discover())
      return Failure;
    if (Asked.DumpCommands)
      return dumpCommands();
    if (Asked.Action == Command::Extract)
      return extract();
    if (Error Failure = parse(Found))
      return Failure;
    return Asked.DumpFacts ? dumpFacts() : report(anchorsOf(Found));
  }

private:
  Error configure() {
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

  Error chooseRules() {
    Options.Strict = isStrict(Asked.Rules, Configured.Rules);
    Options.ExplainTensors = Asked.ListsOps;
    Options.Jobs = Asked.Jobs;
    return selectRules(allRules(), Asked.Rules, Configured.Rules)
        .moveInto(Options.Rules);
  }

  Error discover() {
    std::vector<std::string> CompilerFolders;
    if (Error Failure = findCompilerFolders().moveInto(CompilerFolders))
      return Failure;
    ProjectOptions Wanted = Asked.Project;
    Wanted.ConfiguredFlags = Configured.Flags;
    Wanted.Excluded = Configured.Excluded;
    if (Error Failure =
            discoverProject(Wanted, CompilerFolders).moveInto(Found))
      return Failure;
    for (const std::string &Warning : Found.Warnings)
      printWarning(Warning, errs());
    if (Asked.Verbose)
      printChoices(Found, errs());
    return requireCudaForKernels(Found);
  }

  Error parse(const Project &Sources) {
    const bool HasSiblings = Asked.Action == Command::Extract;
    if (Error Failure =
            parseProject(Sources,
                         {Asked.Jobs, Asked.FileTimeout, Asked.FullParse,
                          Asked.Verbose, HasSiblings, Configured.Declared},
                         Entries)
                .moveInto(Parsed))
      return Failure;
    for (facts::FileFacts &File : Parsed.Facts)
      if (File.Failed && File.Failed->Cure.empty())
        File.Failed->Cure = likelyCure(*File.Failed, Found);
    return requireToolchainHeaders(Parsed.Facts, Found);
  }

  Expected<ExitStatus> link() {
    Gathered Inputs;
    if (Error Failure = gatherBundles(Asked.Bundles).moveInto(Inputs))
      return Failure;
    Parsed = std::move(Inputs.Parsed);
    Configured.Rules = std::move(Inputs.Rules);
    if (Error Failure =
            Asked.SettingsFile.empty() ? chooseRules() : configure())
      return Failure;
    return report(Inputs.Places);
  }

  /// A file that fails is `link`'s to report, so the build must get that far.
  Expected<ExitStatus> extract() {
    Project Mine = Found;
    Mine.Units = unitsOf(Found.Units, Asked.Part);
    if (Error Failure = parse(Mine))
      return Failure;
    for (const FailedFile &File : failuresIn(Parsed.Facts))
      printWarning("'" + displayPath(File.Path) +
                       "' cannot be analysed: " + firstError(File.Reason),
                   errs());
    if (Error Failure = writeBundle(
            Asked.Output, makeBundle(Parsed, Found, Asked.Part, Configured)))
      return Failure;
    if (!Asked.Depfile.empty())
      if (Error Failure =
              writeDepfile(Asked.Depfile, Asked.Output, Parsed, Found,
                           Asked.Project, buildFilesOf(Found, Configured)))
        return Failure;
    return ExitStatus::Clean;
  }

  ExitStatus dumpCommands() const {
    const facts::Anchors None;
    const CompilerFactory Compilers(Found.Tools, Found.CompilerFolders, None);
    json::Array Commands;
    for (const Unit &Source : Found.Units)
      Commands.push_back(json::Object{
          {"file", validUtf8(Source.Path)},
          {"arguments",
           json::Array(map_range(Compilers.arguments(Source), validUtf8))}});
    outs() << json::Value(std::move(Commands)) << '\n';
    return ExitStatus::Clean;
  }

  ExitStatus dumpFacts() const {
    for (const facts::FileFacts &File : Parsed.Facts)
      facts::dump(File, outs());
    const std::vector<FailedFile> Failed = failuresIn(Parsed.Facts);
    printFailures(Failed, errs());
    return Failed.empty() ? ExitStatus::Clean : ExitStatus::Trouble;
  }

  ExitStatus report(const facts::Anchors &Places) {
    History Earlier = {Places, Parsed.Digests};
    const Report Outcome =
        lintWithCache(Parsed.Facts, Options, Earlier, Entries);
    if (Asked.Verbose)
      errs() << formatv("judged {0}, and reused the verdicts on {1}\n",
                        counted(Earlier.Judged, "op"), Earlier.Reused);
    const bool IsJson = Asked.Format == OutputFormat::Json;
    if (IsJson)
      printJson(Outcome, outs());
    else if (Asked.ListsOps)
      printOpsTable(Outcome, outs());
    else
      printFindings(Outcome, outs());
    raw_ostream &Prose = IsJson ? errs() : outs();
    printFailures(Outcome.Failed, Prose);
    printNoOpWarning(Outcome, Prose);
    if (!IsJson) {
      const std::chrono::duration<double> Elapsed =
          std::chrono::steady_clock::now() - Start;
      outs() << summary(Outcome, Elapsed.count()) << '\n';
    }
    if (!Outcome.Failed.empty())
      return ExitStatus::Trouble;
    return Outcome.Findings.empty() ? ExitStatus::Clean : ExitStatus::Findings;
  }

  const Request &Asked;
  const std::chrono::steady_clock::time_point Start =
      std::chrono::steady_clock::now();
  Store Entries;
  Settings Configured;
  LintOptions Options;
  Project Found;
  ParsedProject Parsed;
};

} // namespace

Expected<ExitStatus> analyse(const Request &Asked) {
  auto Work = std::make_unique<Run>(Asked);
  Expected<ExitStatus> Status = Work->run();
  // Freeing the facts would take a good part of a warm run.
  BuryPointer(std::move(Work));
  return Status;
}

} // namespace samedev
