#include "tool/cli/Commands.h"
#include "tool/cli/Init.h"
#include "tool/cli/Output.h"
#include "tool/compiler/CompilerFactory.h"
#include "tool/driver/Run.h"
#include "tool/editor/CompileCommands.h"
#include "tool/editor/LastChecks.h"
#include "tool/editor/OneFile.h"
#include "tool/files/Paths.h"
#include "tool/fix/Diff.h"
#include "tool/fix/VendoredHeader.h"
#include "tool/report/Text.h"
#include "tool/report/Wording.h"
#include "tool/stages/Depfile.h"
#include "tool/stages/Extract.h"
#include "tool/text/Strings.h"
#include "tool/triage/Triage.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include <chrono>

using namespace llvm;

namespace samedev {

static CacheStore openStore(const Request &Args) {
  SmallString<128> Folder(Args.CacheFolder);
  if (Folder.empty() && sys::path::cache_directory(Folder))
    sys::path::append(Folder, "samedev");
  if (Args.NoCache)
    Folder.clear();
  if (Args.Verbose)
    errs() << "cache: "
           << (Folder.empty() ? "none" : printable(displayPath(Folder)))
           << '\n';
  return Folder.empty() ? CacheStore() : CacheStore(Folder, Args.CacheBytes);
}

static std::vector<FailedFile> failuresIn(ArrayRef<ParsedFile> Files) {
  std::vector<FailedFile> Failed;
  for (const ParsedFile &File : Files)
    if (File.Failed)
      Failed.push_back({File.Path, *File.Failed, File.Hint});
  return Failed;
}

/// A file that fails is `link`'s to report, so the build must get that far.
static Expected<ExitStatus> extract(Run &Work) {
  const Request &Args = Work.Args;
  if (Error Failure =
          Work.parse(unitsOf(Work.Proj.Units, Args.Part), Work.parseOptions()))
    return Failure;
  for (const FailedFile &File : failuresIn(Work.Parses.Facts))
    printWarning("'" + displayPath(File.Path) +
                     "' cannot be analysed: " + firstError(File.Reason),
                 errs());
  if (Error Failure =
          writeBundle(Args.Output, makeBundle(Work.Parses, Work.Proj, Args.Part,
                                              Work.Config)))
    return Failure;
  if (!Args.Depfile.empty())
    if (Error Failure =
            writeDepfile(Args.Depfile, Args.Output, Work.Parses, Work.Proj,
                         Args.Project, buildFilesOf(Work.Proj, Work.Config)))
      return Failure;
  return ExitStatus::Clean;
}

static ExitStatus dumpCommands(const Project &Proj) {
  const PathPrefixMap None;
  const CompilerFactory Compilers(Proj.Tools, Proj.CompilerFolders, None);
  json::Array Commands;
  for (const Unit &Source : Proj.Units)
    Commands.push_back(json::Object{
        {"file", validUtf8(Source.Path)},
        {"arguments",
         json::Array(map_range(Compilers.arguments(Source), validUtf8))}});
  outs() << json::Value(std::move(Commands)) << '\n';
  return ExitStatus::Clean;
}

static ExitStatus dumpFacts(ArrayRef<ParsedFile> Files) {
  for (const ParsedFile &File : Files)
    facts::dump(File, outs());
  const std::vector<FailedFile> Failed = failuresIn(Files);
  printFailures(Failed, errs());
  return Failed.empty() ? ExitStatus::Clean : ExitStatus::Error;
}

static ExitStatus statusOf(const Report &Outcome, const Run &Work) {
  if (!Outcome.Failed.empty())
    return ExitStatus::Error;
  const Severity Least = Work.Args.Rules.FailOn.value_or(
      Work.Config.Rules.FailOn.value_or(Severity::Note));
  return any_of(Outcome.Findings,
                [&](const Finding &Fault) { return Fault.Level >= Least; })
             ? ExitStatus::Findings
             : ExitStatus::Clean;
}

static Expected<ExitStatus> dumpTraces(const Report &Outcome, const Run &Work,
                                       StringRef Op) {
  printFailures(Outcome.Failed, errs());
  if (Outcome.Traces.empty() && !Op.empty())
    return createStringError("there is no trace of an op named '" + Op +
                             "'\n'samedev ops' lists the ops");
  for (StringRef Line : split(StringRef(Outcome.Traces).rtrim(), '\n'))
    outs() << printable(Line) << '\n';
  return statusOf(Outcome, Work);
}

/// Yields the report on the fixed files, or for a preview the one it is given.
static Expected<Report> fix(Run &Work, const Report &First) {
  const auto LintAgain = [&]() -> Expected<Report> {
    if (Error Failure = Work.discover())
      return Failure;
    if (Error Failure = Work.parse(Work.Proj.Units, Work.parseOptions()))
      return Failure;
    return Work.lint();
  };
  AppliedFixes Done;
  if (Error Failure =
          applyFixes(First, Work.Args.Fixes == FixChoice::All, LintAgain)
              .moveInto(Done))
    return Failure;
  for (const std::string &Warning : Done.Warnings)
    printWarning(Warning, errs());
  if (const size_t Listed =
          count_if(Done.Remaining.Silenced, [&](const SilencedFinding &Each) {
            return Each.By == SilencedFinding::Baseline && Each.Fault.Fix &&
                   (Each.Fault.Fix->IsSafe ||
                    Work.Args.Fixes == FixChoice::All);
          }))
    printWarning("the baseline keeps " + counted(Listed, "finding") +
                     " from being fixed\nadd --no-baseline to fix those too",
                 errs());
  const std::string Count = counted(Done.Fixed, "finding") + " in " +
                            counted(Done.Files.size(), "file");
  if (Work.Args.Diff) {
    printDiff(Done, outs());
    errs() << "would fix " << Count << '\n';
    printFixHint(Done.Remaining, errs());
    return First;
  }
  if (Error Failure = writeChanges(Done))
    return Failure;
  for (const std::string &Folder : Done.VendorsIn)
    errs() << "wrote '" << printable(displayPath(vendoredPath(Folder)))
           << "', which the fixes include; add it to any list of your sources, "
              "as in build.toml or MANIFEST.in\n";
  errs() << "fixed " << Count << '\n';
  Work.Texts = {};
  return std::move(Done.Remaining);
}

using Clock = std::chrono::steady_clock;

static Expected<ExitStatus> report(Run &Work, Clock::time_point Start) {
  const Request &Args = Work.Args;
  Report Outcome = Work.lint();
  if (Args.TracedOp)
    return dumpTraces(Outcome, Work, *Args.TracedOp);
  if (Args.Action == Command::File)
    keepToOneFile(Outcome, Work);
  if (Args.Fixes != FixChoice::None)
    if (Error Failure = fix(Work, Outcome).moveInto(Outcome))
      return Failure;
  if (!Args.NewBaseline.empty()) {
    const std::string Count = counted(Outcome.Findings.size(), "finding");
    if (Error Failure = renewBaseline(Args.NewBaseline, Outcome, Work.scope()))
      return Failure;
    errs() << "wrote " << Count << " to '" << printable(Args.NewBaseline)
           << "'\n";
  }
  if (Work.SpareEntries != 0 && !Args.Diff)
    printWarning("the baseline lists " + counted(Work.SpareEntries, "finding") +
                     " that the sources no longer have in full\n"
                     "write it again with --write-baseline, so that they "
                     "cannot come back unseen",
                 errs());
  const std::chrono::duration<double> Elapsed = Clock::now() - Start;
  if (Error Failure = printReport(Outcome, Args, Work.Texts, Elapsed.count()))
    return Failure;
  return statusOf(Outcome, Work);
}

/// The commands that start from the project's sources.
static Expected<ExitStatus> fromSources(Run &Work, CacheStore &Store,
                                        Clock::time_point Start) {
  const Request &Args = Work.Args;
  if (Error Failure = Work.configure())
    return Failure;
  if (Args.Action == Command::Check)
    if (Error Failure = Work.loadBaseline())
      return Failure;
  if (Error Failure = Work.discover())
    return Failure;
  if (Args.DumpCommands)
    return dumpCommands(Work.Proj);
  if (Args.Action == Command::Extract)
    return extract(Work);
  rememberCheck(Args, Work.Proj, Store);
  if (Args.Action == Command::CompileCommands) {
    size_t Count = 0;
    if (Error Failure =
            writeCompileCommands(Args.Output, Work.Proj).moveInto(Count))
      return Failure;
    errs() << "wrote " << counted(Count, "command") << " to '"
           << printable(Args.Output) << "'\n";
    return ExitStatus::Clean;
  }
  if (Error Failure = Work.parse(Work.Proj.Units, Work.parseOptions()))
    return Failure;
  if (Args.Action == Command::Init) {
    if (Error Failure = initProject(Work))
      return Failure;
    return ExitStatus::Clean;
  }
  return Args.DumpFacts ? dumpFacts(Work.Parses.Facts) : report(Work, Start);
}

Expected<ExitStatus> analyse(const Request &Args) {
  const Clock::time_point Start = Clock::now();
  CacheStore Store = openStore(Args);
  auto Work = std::make_unique<Run>(Args, Store);
  const scope_exit Close([&] {
    Store.trim();
    if (!Store.writeError().empty())
      printWarning(Store.writeError().str() +
                       "\nonly speed is lost; name another folder with "
                       "--cache-dir, or pass --no-cache",
                   errs());
    // Freeing the facts would take a good part of a warm run.
    BuryPointer(std::move(Work));
  });
  if (Args.Action != Command::Link && Args.Action != Command::File)
    return fromSources(*Work, Store, Start);
  if (Error Failure = Args.Action == Command::Link
                          ? Work->loadBundles()
                          : prepareOneFile(Args, Store).moveInto(Work))
    return Failure;
  if (Error Failure = Work->loadBaseline())
    return Failure;
  return report(*Work, Start);
}

} // namespace samedev
