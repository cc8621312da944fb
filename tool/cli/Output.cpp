#include "tool/cli/Output.h"
#include "tool/files/AtomicFile.h"
#include "tool/files/JsonFile.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/report/Counts.h"
#include "tool/report/GitHub.h"
#include "tool/report/Html.h"
#include "tool/report/Json.h"
#include "tool/report/OpsTable.h"
#include "tool/report/Sarif.h"
#include "tool/report/Text.h"
#include "tool/report/Wording.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace samedev {

static void appendJobSummary(const Report &Outcome, StringRef Totals) {
  const std::string Path =
      sys::Process::GetEnv("GITHUB_STEP_SUMMARY").value_or("");
  if (Path.empty())
    return;
  std::error_code Failure;
  raw_fd_ostream OS(Path, Failure, sys::fs::OF_Append);
  if (!Failure) {
    printJobSummary(Outcome, Totals, OS);
    OS.close();
    Failure = OS.error();
    OS.clear_error();
  }
  if (Failure)
    printWarning("cannot write the job summary to '" + Path +
                     "': " + Failure.message(),
                 errs());
}

static bool isSarif(StringRef Text) {
  bool IsSarif = false;
  consumeError(readJson(Text, [&](const json::Value &Top) {
    const json::Object *Fields = Top.getAsObject();
    IsSarif = Fields && Fields->getArray("runs") &&
              Fields->getString("version") == "2.1.0";
    return Error::success();
  }));
  return IsSarif;
}

static Error writeSarif(StringRef Path, const Report &Outcome,
                        SourceTextCache &Texts) {
  uint64_t Bytes = 0;
  std::ignore = sys::fs::file_size(Path, Bytes);
  std::string Text;
  raw_string_ostream OS(Text);
  printSarif(Outcome, allRules(), Texts, OS);
  if (Error Failure =
          Bytes == 0 || isSarif(readOrEmpty(Path))
              ? writeAtomically(canonicalPath(Path), {Text})
              : createStringError("it holds something other than SARIF"))
    return createStringError("cannot write '" + Path +
                             "': " + toString(std::move(Failure)));
  return Error::success();
}

static void printProblems(const Report &Outcome, raw_ostream &OS) {
  printFailures(Outcome.Failed, OS);
  printNoOpWarning(Outcome, OS);
}

Error printReport(const Report &Outcome, const Request &Args,
                  SourceTextCache &Texts, double Seconds) {
  const std::string Totals = summary(Outcome, Seconds);
  if (Args.Diff) {
    printProblems(Outcome, errs());
    return Error::success();
  }
  switch (Args.Format) {
  case OutputFormat::Text:
    if (Args.ListsOps)
      printOpsTable(Outcome, outs());
    else
      printFindings(Outcome, outs());
    printProblems(Outcome, outs());
    if (!Args.ListsOps) {
      printCounts(Outcome, outs());
      printFixHint(Outcome, outs());
    }
    outs() << Totals << '\n';
    break;
  case OutputFormat::Concise:
    printConcise(Outcome, outs());
    outs().flush();
    printProblems(Outcome, errs());
    errs() << Totals << '\n';
    break;
  case OutputFormat::Html:
    printHtml(Outcome, Totals, Texts, outs());
    printProblems(Outcome, errs());
    break;
  case OutputFormat::Json:
    printJson(Outcome, outs());
    printProblems(Outcome, errs());
    break;
  case OutputFormat::Sarif:
    printSarif(Outcome, allRules(), Texts, outs());
    printProblems(Outcome, errs());
    break;
  case OutputFormat::GitHub:
    printAnnotations(Outcome, Texts, outs());
    outs() << Totals << '\n';
    appendJobSummary(Outcome, Totals);
    break;
  }
  return Args.SarifFile.empty() ? Error::success()
                                : writeSarif(Args.SarifFile, Outcome, Texts);
}

} // namespace samedev
