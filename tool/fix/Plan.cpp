#include "tool/fix/Plan.h"

using namespace llvm;

namespace samedev {

void planFixes(Report &Outcome, SourceTexts & /*Texts*/) {
  for (Finding &Fault : Outcome.Findings)
    if (Fault.Rule == "incomplete-check" && Fault.Suggestion) {
      const auto &[Where, Text] = *Fault.Suggestion;
      Fault.Remedy = {
          "add it to the check", /*IsSafe=*/false, {{Where, Where, Text}}};
    }
}

} // namespace samedev
