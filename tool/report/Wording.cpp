#include "tool/report/Wording.h"
#include "tool/files/Paths.h"
#include "tool/text/Strings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace samedev {

StringRef statusName(OpStatus Status) {
  switch (Status) {
  case OpStatus::Verified:
    return "verified";
  case OpStatus::Violated:
    return "violated";
  case OpStatus::Unverified:
    return "unverified";
  }
  llvm_unreachable("unknown status");
}

StringRef reachName(Reach Verdict) {
  constexpr StringLiteral Names[] = {"ruled-out", "unknown", "reachable"};
  return Names[static_cast<size_t>(Verdict)];
}

StringRef describeProof(TensorProof::KindType Kind) {
  switch (Kind) {
  case TensorProof::Checked:
    return "checked";
  case TensorProof::Declared:
    return "declared";
  case TensorProof::Alone:
    return "meets no other tensor";
  case TensorProof::NoWork:
    return "reaches no device work";
  case TensorProof::Unproven:
    return "not checked";
  case TensorProof::Unverified:
    return "unknown";
  }
  llvm_unreachable("unknown kind of proof");
}

std::string fileAndLine(const Position &Where) {
  return formatv("{0}:{1}", displayPath(Where.Path), Where.Line);
}

std::string firstError(const facts::Failure &Reason) {
  StringRef Error = Reason.Error;
  Error.consume_front(workingFolder().str() + "/");
  return Error.str();
}

std::string summary(const Report &Outcome, double Seconds) {
  const auto Count = [&](OpStatus Status) {
    return count_if(Outcome.Ops,
                    [&](const Op &Each) { return Each.Status == Status; });
  };
  std::string Files = counted(Outcome.AnalysedFiles, "file");
  if (!Outcome.Failed.empty())
    Files += formatv(", {0} more failed", Outcome.Failed.size());
  if (Outcome.AbsentFiles != 0)
    Files += ", others not in the cache";
  std::string Unjudged;
  if (const size_t Sites = Outcome.Launches.Unjudged;
      Sites != 0 && Outcome.AbsentFiles == 0)
    Unjudged = formatv("; {0} {1} unjudged", Sites,
                       Sites == 1 ? "launch" : "launches");
  std::string Silenced;
  const size_t Listed =
      count_if(Outcome.Silenced, [](const SilencedFinding &Each) {
        return Each.By == SilencedFinding::Baseline;
      });
  if (Listed != 0)
    Silenced += "; " + counted(Listed, "finding") + " in the baseline";
  if (Listed != Outcome.Silenced.size())
    Silenced += "; " + counted(Outcome.Silenced.size() - Listed, "finding") +
                " suppressed";
  std::string Guessed;
  if (Outcome.GuessedFiles != 0)
    Guessed = "; flags guessed for " + counted(Outcome.GuessedFiles, "file");
  return formatv(
      "{0}: {1} verified, {2} violated, {3} unverified ({4}, {5:F1} s){6}",
      counted(Outcome.Ops.size(), "op"), Count(OpStatus::Verified),
      Count(OpStatus::Violated), Count(OpStatus::Unverified), Files, Seconds,
      Unjudged + Silenced + Guessed);
}

} // namespace samedev
