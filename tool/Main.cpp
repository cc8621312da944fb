// The `samedev` program: discover, parse, lint, report.

#include "checks/facts/Facts.h"
#include "checks/rules/Lint.h"
#include "tool/CommandLine.h"
#include "tool/Settings.h"
#include "tool/parse/Invocation.h"
#include "tool/parse/Parse.h"
#include "tool/project/Paths.h"
#include "tool/report/Choices.h"
#include "tool/report/Cure.h"
#include "tool/report/Explain.h"
#include "tool/report/Json.h"
#include "tool/report/OpsTable.h"
#include "tool/report/Text.h"
#include "tool/report/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <chrono>

using namespace llvm;
using namespace samedev;

namespace {

enum class ExitStatus : uint8_t { Clean = 0, Findings = 1, Trouble = 2 };

} // namespace

static bool wantsColor(ColorChoice Choice, const raw_ostream &OS) {
  if (Choice != ColorChoice::Auto)
    return Choice == ColorChoice::Always;
  return OS.has_colors() &&
         sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

static Expected<ExitStatus> explain(StringRef Name) {
  if (Name.empty()) {
    printRuleList(allRules(), outs());
    return ExitStatus::Clean;
  }
  const Rule *Row = nullptr;
  if (Error Failure = lookUpRule(allRules(), Name).moveInto(Row))
    return Failure;
  if (Error Failure = printRulePage(*Row, outs()))
    return Failure;
  return ExitStatus::Clean;
}

static ExitStatus dumpFacts(ArrayRef<facts::FileFacts> Files,
                            const Project &Found) {
  std::vector<FailedFile> Failed;
  for (const facts::FileFacts &File : Files) {
    facts::dump(File, outs());
    if (File.Failed)
      Failed.push_back({File.Path, *File.Failed});
  }
  printFailures(Failed, Found, errs());
  return Failed.empty() ? ExitStatus::Clean : ExitStatus::Trouble;
}

static void printReport(const Request &Asked, const Report &Outcome,
                        const Project &Found,
                        std::chrono::duration<double> Elapsed) {
  if (Asked.Format == OutputFormat::Json) {
    printJson(Outcome, Found, outs());
    printFailures(Outcome.Failed, Found, errs());
    printNoOpWarning(Outcome, errs());
    return;
  }
  if (Asked.Action == Command::Ops)
    printOpsTable(Outcome, outs());
  else
    printFindings(Outcome, outs());
  printFailures(Outcome.Failed, Found, outs());
  printNoOpWarning(Outcome, outs());
  outs() << summary(Outcome, Elapsed.count()) << '\n';
}

static Expected<Settings> loadSettings(const Request &Asked) {
  Expected<Settings> Loaded =
      Asked.SettingsFile.empty() ? findSettings(Asked.Project.Paths, allRules())
                                 : readSettings(Asked.SettingsFile, allRules());
  if (Loaded && Asked.Verbose)
    errs() << "settings: "
           << (Loaded->Path.empty() ? "none"
                                    : printable(displayPath(Loaded->Path)))
           << '\n';
  return Loaded;
}

static Expected<ExitStatus> analyse(const Request &Asked) {
  const auto Start = std::chrono::steady_clock::now();
  Settings Configured;
  if (Error Failure = loadSettings(Asked).moveInto(Configured))
    return Failure;
  LintOptions Options;
  if (Error Failure = selectRules(allRules(), Asked.Rules, Configured.Rules)
                          .moveInto(Options.Rules))
    return Failure;
  Options.Strict = isStrict(Asked.Rules, Configured.Rules);
  Options.ExplainTensors = Asked.Action == Command::Ops;
  Options.Jobs = Asked.Jobs;

  std::vector<std::string> CompilerFolders;
  if (Error Failure = findCompilerFolders().moveInto(CompilerFolders))
    return Failure;
  ProjectOptions Wanted = Asked.Project;
  Wanted.ConfiguredFlags = Configured.Flags;
  Wanted.Excluded = Configured.Excluded;
  Project Found;
  if (Error Failure = discoverProject(Wanted, CompilerFolders).moveInto(Found))
    return Failure;
  for (const std::string &Warning : Found.Warnings)
    printWarning(Warning, errs());
  if (Asked.Verbose)
    printChoices(Found, errs());
  if (Error Failure = requireCudaForKernels(Found))
    return Failure;

  std::vector<facts::FileFacts> Files;
  if (Error Failure = parseProject(Found, {Asked.Jobs, Asked.FullParse,
                                           Asked.Verbose, Configured.Declared})
                          .moveInto(Files))
    return Failure;
  if (Error Failure = requireToolchainHeaders(Files, Found))
    return Failure;
  if (Asked.DumpFacts)
    return dumpFacts(Files, Found);

  const Report Outcome = lint(Files, Options);
  printReport(Asked, Outcome, Found, std::chrono::steady_clock::now() - Start);
  if (!Outcome.Failed.empty())
    return ExitStatus::Trouble;
  return Outcome.Findings.empty() ? ExitStatus::Clean : ExitStatus::Findings;
}

int main(int Count, const char **Arguments) {
  const InitLLVM Llvm(Count, Arguments);
  setBugReportMsg("samedev crashed. Please report it, with the lines below.\n");
  const std::optional<Request> Asked =
      parseCommandLine(ArrayRef(Arguments, Count));
  if (!Asked)
    return static_cast<int>(ExitStatus::Trouble);
  outs().enable_colors(wantsColor(Asked->Color, outs()));
  errs().enable_colors(wantsColor(Asked->Color, errs()));

  Expected<ExitStatus> Status = Asked->Action == Command::Explain
                                    ? explain(Asked->RuleToExplain)
                                    : analyse(*Asked);
  if (!Status) {
    printFatalError(toString(Status.takeError()), errs());
    return static_cast<int>(ExitStatus::Trouble);
  }
  return static_cast<int>(*Status);
}
