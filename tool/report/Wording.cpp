#include "tool/report/Wording.h"
#include "tool/project/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace samedev {

std::string validUtf8(StringRef Text) {
  // fixUTF8 asserts that there is something to fix.
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

uint32_t utf16Column(StringRef Line, uint32_t Column) {
  const StringRef Before = Line.take_front(std::max(Column, 1U) - 1);
  SmallVector<UTF16> Units;
  convertUTF8ToUTF16String(validUtf8(Before), Units);
  return std::max(Column, 1U) - Before.size() + Units.size();
}

std::string printable(StringRef Text) {
  const std::string Valid = validUtf8(Text);
  std::string Result;
  for (StringRef Rest = Valid; !Rest.empty();) {
    const StringRef Character =
        Rest.take_front(getNumBytesForUTF8(Rest.front()));
    Rest = Rest.drop_front(Character.size());
    const UTF8 *Bytes = Character.bytes_begin();
    UTF32 Code = 0;
    convertUTF8Sequence(&Bytes, Character.bytes_end(), &Code, strictConversion);
    if (sys::unicode::isPrintable(static_cast<int>(Code)))
      Result += Character;
    else
      Result += formatv("<U+{0:X-4}>", Code);
  }
  return Result;
}

std::string counted(size_t Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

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
  return formatv(
      "{0}: {1} verified, {2} violated, {3} unverified ({4}, {5:F1} s){6}",
      counted(Outcome.Ops.size(), "op"), Count(OpStatus::Verified),
      Count(OpStatus::Violated), Count(OpStatus::Unverified), Files, Seconds,
      Unjudged + Silenced);
}

} // namespace samedev
