#include "tool/cli/Commands.h"
#include "tool/cli/Output.h"
#include "tool/compiler/CompilerFactory.h"
#include "tool/driver/Run.h"
#include "tool/editor/CompileCommands.h"
#include "tool/editor/LastChecks.h"
#include "tool/editor/OneFile.h"
#include "tool/files/Paths.h"
#include "tool/fix/Diff.h"
#include "tool/report/Text.h"
#include "tool/report/Wording.h"
#include "tool/stages/Depfile.h"
#include "tool/stages/Extract.h"
#include "tool/text/Strings.h"
#include "tool/triage/Triage.h"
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

/// A file that fails is `link`'s to report, so the build must get that far.
static Expected<ExitStatus> extract(Run &Work) {
  const Request &Asked = Work.Asked;
  Project Mine = Work.Found;
  Mine.Units = unitsOf(Work.Found.Units, Asked.Part);
  if (Error Failure = Work.parse(Mine, Work.parseOptions()))
    return Failure;
  for (const FailedFile &File : failuresIn(Work.Parsed.Facts))
    printWarning("'" + displayPath(File.Path) +
                     "' cannot be analysed: " + firstError(File.Reason),
                 errs());
  if (Error Failure =
          writeBundle(Asked.Output, makeBundle(Work.Parsed, Work.Found,
                                               Asked.Part, Work.Configured)))
    return Failure;
  if (!Asked.Depfile.empty())
    if (Error Failure = writeDepfile(Asked.Depfile, Asked.Output, Work.Parsed,
                                     Work.Found, Asked.Project,
                                     buildFilesOf(Work.Found, Work.Configured)))
      return Failure;
  return ExitStatus::Clean;
}

static ExitStatus dumpCommands(const Project &Found) {
  const PathPrefixMap None;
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

static ExitStatus dumpFacts(ArrayRef<facts::FileFacts> Files) {
  for (const facts::FileFacts &File : Files)
    facts::dump(File, outs());
  const std::vector<FailedFile> Failed = failuresIn(Files);
  printFailures(Failed, errs());
  return Failed.empty() ? ExitStatus::Clean : ExitStatus::Trouble;
}

static ExitStatus statusOf(const Report &Outcome) {
  if (!Outcome.Failed.empty())
    return ExitStatus::Trouble;
  return Outcome.Findings.empty() ? ExitStatus::Clean : ExitStatus::Findings;
}

/// Yields the report on the fixed files, or for a preview the one it is given.
static Expected<Report> fix(Run &Work, const Report &First) {
  const auto LintAgain = [&]() -> Expected<Report> {
    if (Error Failure = Work.discover())
      return Failure;
    if (Error Failure = Work.parse(Work.Found, Work.parseOptions()))
      return Failure;
    return Work.judge();
  };
  AppliedFixes Done;
  if (Error Failure =
          applyFixes(First, Work.Asked.Fixes == FixChoice::All, LintAgain)
              .moveInto(Done))
    return Failure;
  for (const std::string &Warning : Done.Warnings)
    printWarning(Warning, errs());
  const std::string Count = counted(Done.Fixed, "finding") + " in " +
                            counted(Done.Files.size(), "file");
  if (Work.Asked.Diff) {
    printDiff(Done.Files, outs());
    errs() << "would fix " << Count << '\n';
    printFixHint(Done.Remaining, errs());
    return First;
  }
  if (Error Failure = writeChanges(Done.Files))
    return Failure;
  errs() << "fixed " << Count << '\n';
  Work.Texts = {};
  return std::move(Done.Remaining);
}

using Clock = std::chrono::steady_clock;

static Expected<ExitStatus> report(Run &Work, Clock::time_point Start) {
  const Request &Asked = Work.Asked;
  Report Outcome = Work.judge();
  if (Asked.Action == Command::File)
    keepToOneFile(Outcome, Work);
  if (Asked.Fixes != FixChoice::None)
    if (Error Failure = fix(Work, Outcome).moveInto(Outcome))
      return Failure;
  if (!Asked.NewBaseline.empty()) {
    const std::string Count = counted(Outcome.Findings.size(), "finding");
    if (Error Failure = renewBaseline(Asked.NewBaseline, Outcome, Work.scope()))
      return Failure;
    errs() << "wrote " << Count << " to '" << printable(Asked.NewBaseline)
           << "'\n";
  }
  if (Work.SpareEntries != 0 && !Asked.Diff)
    printWarning("the baseline lists " + counted(Work.SpareEntries, "finding") +
                     " that the sources no longer have in full\n"
                     "write it again with --write-baseline, so that they "
                     "cannot come back unseen",
                 errs());
  const std::chrono::duration<double> Elapsed = Clock::now() - Start;
  if (Error Failure = printReport(Outcome, Asked, Work.Texts, Elapsed.count()))
    return Failure;
  return statusOf(Outcome);
}

/// The commands that start from the project's sources.
static Expected<ExitStatus> fromSources(Run &Work, Store &Entries,
                                        Clock::time_point Start) {
  const Request &Asked = Work.Asked;
  if (Error Failure = Work.configure())
    return Failure;
  if (Asked.Action == Command::Check)
    if (Error Failure = Work.loadBaseline())
      return Failure;
  if (Error Failure = Work.discover())
    return Failure;
  if (Asked.DumpCommands)
    return dumpCommands(Work.Found);
  if (Asked.Action == Command::Extract)
    return extract(Work);
  rememberCheck(Asked, Work.Found, Entries);
  if (Asked.Action == Command::CompileCommands) {
    if (Error Failure = writeCompileCommands(Asked.Output, Work.Found))
      return Failure;
    errs() << "wrote " << counted(Work.Found.Units.size(), "command") << " to '"
           << printable(Asked.Output) << "'\n";
    return ExitStatus::Clean;
  }
  if (Error Failure = Work.parse(Work.Found, Work.parseOptions()))
    return Failure;
  return Asked.DumpFacts ? dumpFacts(Work.Parsed.Facts) : report(Work, Start);
}

Expected<ExitStatus> analyse(const Request &Asked) {
  const Clock::time_point Start = Clock::now();
  Store Entries = openStore(Asked);
  auto Work = std::make_unique<Run>(Asked, Entries);
  const scope_exit Close([&] {
    Entries.trim();
    if (!Entries.trouble().empty())
      printWarning(Entries.trouble().str() +
                       "\nonly speed is lost; name another folder with "
                       "--cache-dir, or pass --no-cache",
                   errs());
    // Freeing the facts would take a good part of a warm run.
    BuryPointer(std::move(Work));
  });
  if (Asked.Action != Command::Link && Asked.Action != Command::File)
    return fromSources(*Work, Entries, Start);
  if (Error Failure = Asked.Action == Command::Link
                          ? Work->gather()
                          : prepareOneFile(Asked, Entries).moveInto(Work))
    return Failure;
  if (Error Failure = Work->loadBaseline())
    return Failure;
  return report(*Work, Start);
}

} // namespace samedev
