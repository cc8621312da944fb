// The report for GitHub Actions: annotations, and a table for the job's
// summary.

#ifndef SAMEDEV_TOOL_REPORT_GITHUB_H
#define SAMEDEV_TOOL_REPORT_GITHUB_H

#include "checks/report/Report.h"
#include "tool/files/SourceTextCache.h"
#include "llvm/Support/raw_ostream.h"

namespace samedev {

void printAnnotations(const Report &Outcome, SourceTextCache &Texts,
                      llvm::raw_ostream &OS);

/// In GitHub's Markdown. `Totals` is its first line.
void printJobSummary(const Report &Outcome, llvm::StringRef Totals,
                     llvm::raw_ostream &OS);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_GITHUB_H
