// The `ops` command's table: each op's verdict, and what proves each tensor.

#ifndef SAMEDEV_TOOL_REPORT_OPSTABLE_H
#define SAMEDEV_TOOL_REPORT_OPSTABLE_H

#include "checks/report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace samedev {

void printOpsTable(const Report &Outcome, llvm::raw_ostream &OS);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_OPSTABLE_H
