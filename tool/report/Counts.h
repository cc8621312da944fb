// The table that counts the findings by rule and severity.

#ifndef SAMEDEV_TOOL_REPORT_COUNTS_H
#define SAMEDEV_TOOL_REPORT_COUNTS_H

#include "checks/report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace samedev {

/// The worst and the most frequent come first. It prints nothing if there is no
/// finding.
void printCounts(const Report &Outcome, llvm::raw_ostream &OS);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_COUNTS_H
