// The `samedev` program: reads the command line, and runs the command.

#include "checks/support/Allocator.h"
#include "tool/cli/CommandLine.h"
#include "tool/cli/Commands.h"
#include "tool/files/Paths.h"
#include "tool/fix/VendoredHeader.h"
#include "tool/report/Explain.h"
#include "tool/report/Text.h"
#include "tool/simulate/Simulate.h"
#include "tool/text/Strings.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <cstdlib>

using namespace llvm;
using namespace samedev;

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

/// Standard output is the command's.
static Expected<ExitStatus> runSimulation(const Request &Args) {
  Simulation Outcome;
  if (Error Failure = simulate(Args.Simulated, Args.Devices).moveInto(Outcome))
    return Failure;
  printSimulation(Outcome, errs());
  if (!Outcome.Faults.empty())
    return ExitStatus::Findings;
  return Outcome.isConclusive() ? ExitStatus::Clean : ExitStatus::Error;
}

static Expected<ExitStatus> vendor(StringRef Folder) {
  if (Error Failure = vendorHeader(Folder))
    return Failure;
  outs() << "wrote '" << printable(displayPath(vendoredPath(Folder)))
         << "'; a source in that folder takes it with #include \""
         << RuntimeHeader << "\"\n";
  return ExitStatus::Clean;
}

static Expected<ExitStatus> run(const Request &Args) {
  switch (Args.Action) {
  case Command::Explain:
    return explain(Args.RuleToExplain);
  case Command::Simulate:
    return runSimulation(Args);
  case Command::Vendor:
    return vendor(Args.VendorFolder);
  default:
    return analyse(Args);
  }
}

/// It allocates nothing, since memory may have run out.
[[noreturn]] static void exitWith(StringRef Cause) {
  errs() << "samedev: error: " << Cause << '\n';
  sys::RunInterruptHandlers();
  std::_Exit(static_cast<int>(ExitStatus::Error));
}

/// LLVM would abort, or end with the status that means findings. That is also
/// how it reports a thread that cannot start, and output that it cannot write.
static void exitOnFatalErrors() {
  install_fatal_error_handler(
      [](void *, const char *Cause, bool) { exitWith(Cause); });
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { exitWith("out of memory"); });
  // A closed pipe, or a limit on the size of files, is to fail a write.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

int main(int Count, const char **Arguments) {
  const InitLLVM Llvm(Count, Arguments, /*InstallPipeSignalExitHandler=*/false);
  exitOnFatalErrors();
  keepFreedMemory();
  preferHugePages();
  // To name the frames of a crash, LLVM would run a program from PATH.
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*replace=*/0);
  setBugReportMsg("samedev crashed. Please report it, with the lines below.\n");
  const std::optional<Request> Args =
      parseCommandLine(ArrayRef(Arguments, Count));
  if (!Args)
    return static_cast<int>(ExitStatus::Error);
  outs().enable_colors(wantsColor(Args->Color, outs()));
  errs().enable_colors(wantsColor(Args->Color, errs()));

  Expected<ExitStatus> Status = run(*Args);
  if (!Status) {
    printFatalError(toString(Status.takeError()), errs());
    return static_cast<int>(ExitStatus::Error);
  }
  outs().flush();
  if (outs().has_error())
    exitWith("cannot write to standard output: " + outs().error().message());
  return static_cast<int>(*Status);
}
