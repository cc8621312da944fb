// Puts a report where the user asked for it, in the form asked for.

#ifndef SAMEDEV_TOOL_CLI_OUTPUT_H
#define SAMEDEV_TOOL_CLI_OUTPUT_H

#include "checks/report/Report.h"
#include "tool/driver/Request.h"
#include "tool/files/SourceTextCache.h"

namespace samedev {

llvm::Error printReport(const Report &Outcome, const Request &Args,
                        SourceTextCache &Texts, double Seconds);

} // namespace samedev

#endif // SAMEDEV_TOOL_CLI_OUTPUT_H
