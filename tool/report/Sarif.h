// The report as SARIF 2.1.0, for code scanning services. Clang's own writer has
// no fixes, and takes its places from a single parse.

#ifndef SAMEDEV_TOOL_REPORT_SARIF_H
#define SAMEDEV_TOOL_REPORT_SARIF_H

#include "checks/report/Report.h"
#include "checks/report/Rules.h"
#include "tool/files/SourceTextCache.h"
#include "llvm/Support/raw_ostream.h"

namespace samedev {

void printSarif(const Report &Outcome, llvm::ArrayRef<Rule> Table,
                SourceTextCache &Texts, llvm::raw_ostream &OS);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_SARIF_H
