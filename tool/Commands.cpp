#include "tool/Commands.h"
#include "checks/rules/Lint.h"
#include "tool/Settings.h"
#include "tool/cache/Key.h"
#include "tool/parse/Invocation.h"
#include "tool/parse/Parse.h"
#include "tool/project/Paths.h"
#include "tool/report/Choices.h"
#include "tool/report/Cure.h"
#include "tool/report/Json.h"
#include "tool/report/OpsTable.h"
#include "tool/report/Text.h"
#include "tool/report/Wording.h"
#include "tool/stages/Bundle.h"
#include "tool/stages/Depfile.h"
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
    if (Error Failure = configure())
      return Failure;
    if (Asked.Action == Command::Link) {
      if (Error Failure = readBundles(Asked.Bundles).moveInto(Parsed))
        return Failure;
      return report(bundleAnchors());
    }

    if (Error Failure = discover())
      return Failure;
    if (Asked.DumpCommands)
      return dumpCommands();
    if (Asked.Action == Command::Extract)
      return extract();
    if (Error Failure = parse())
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

  Error parse() {
    const bool HasSiblings =
        Asked.Action == Command::Extract && Entries.isEnabled();
    if (Error Failure =
            parseProject(Found,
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

  /// A file that fails is `link`'s to report, so the build must get that far.
  Expected<ExitStatus> extract() {
    const std::vector<Unit> All = std::move(Found.Units);
    Found.Units = unitsOf(All, Asked.Part);
    if (Error Failure = parse())
      return Failure;
    for (const FailedFile &File : failuresIn(Parsed.Facts))
      printWarning("'" + displayPath(File.Path) +
                       "' cannot be analysed: " + firstError(File.Reason),
                   errs());
    if (!Asked.Depfile.empty()) {
      std::vector<std::string> Others;
      if (!Configured.Path.empty())
        Others.push_back(Configured.Path);
      if (Error Failure =
              writeDepfile(Asked.Depfile, Asked.Output, Parsed, Found, Others))
        return Failure;
    }
    if (Error Failure =
            writeBundle(Asked.Output, Parsed, Found.Roots, All, Asked.Part))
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

  /// Lints, judging only the ops whose verdicts are not in the cache.
  Report judge(const facts::Anchors &Places) {
    std::vector<std::string> Subject;
    for (const Rule *Each : Options.Rules)
      Subject.push_back(Each->Name.str());
    for (const facts::FileFacts &File : Parsed.Facts)
      Subject.push_back(File.Path);
    const facts::Digest Key = keyOf(Places, "verdicts", Subject, Options.Strict,
                                    Options.ExplainTensors);
    History Earlier = {Places, Parsed.Digests};
    if (const std::optional<Stored> Book = Entries.get(Key))
      Earlier.Book = Book->Bytes;
    Report Outcome = lint(Parsed.Facts, Options, Earlier);
    if (Earlier.Judged != 0)
      Entries.put(Key, Earlier.Book);
    if (Asked.Verbose)
      errs() << formatv("judged {0}, and reused the verdicts on {1}\n",
                        counted(Earlier.Judged, "op"), Earlier.Reused);
    return Outcome;
  }

  ExitStatus report(const facts::Anchors &Places) {
    const Report Outcome = judge(Places);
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
