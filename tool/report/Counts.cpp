#include "tool/report/Counts.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Format.h"
#include <map>

using namespace llvm;

namespace samedev {

void printCounts(const Report &Outcome, raw_ostream &OS) {
  if (Outcome.Findings.empty())
    return;
  using Kind = std::pair<Severity, StringRef>;
  std::map<Kind, int64_t> Counts;
  for (const Finding &Fault : Outcome.Findings)
    ++Counts[{Fault.Level, Fault.Rule}];
  std::vector<std::pair<Kind, int64_t>> Rows(Counts.begin(), Counts.end());
  std::ranges::sort(Rows, {}, [](const auto &Row) {
    const auto &[Level, Name] = Row.first;
    return std::tuple(-static_cast<int>(Level), -Row.second, Name);
  });
  OS << "COUNT  SEVERITY  RULE\n";
  for (const auto &[Each, Count] : Rows)
    OS << format_decimal(Count, 5) << "  "
       << left_justify(severityName(Each.first), 10) << Each.second << '\n';
  OS << '\n';
}

} // namespace samedev
