// The report as one page for a browser, which loads nothing and runs no script.
// Its templates are in html/.

#ifndef SAMEDEV_TOOL_REPORT_HTML_H
#define SAMEDEV_TOOL_REPORT_HTML_H

#include "checks/report/Report.h"
#include "tool/files/SourceTextCache.h"
#include "llvm/Support/raw_ostream.h"

namespace samedev {

void printHtml(const Report &Outcome, llvm::StringRef Totals,
               SourceTextCache &Texts, llvm::raw_ostream &OS);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_HTML_H
