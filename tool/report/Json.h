// The report as JSON, for programs. docs/usage.md describes the fields.

#ifndef SAMEDEV_TOOL_REPORT_JSON_H
#define SAMEDEV_TOOL_REPORT_JSON_H

#include "checks/report/Report.h"
#include "llvm/Support/raw_ostream.h"

namespace samedev {

void printJson(const Report &Outcome, llvm::raw_ostream &OS);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_JSON_H
