// Sets aside the findings that a project lives with, by its comments, settings
// and baseline. An op's status stays as it is: silence proves nothing.

#ifndef SAMEDEV_TOOL_TRIAGE_TRIAGE_H
#define SAMEDEV_TOOL_TRIAGE_TRIAGE_H

#include "tool/settings/SilenceSettings.h"
#include "tool/triage/Baseline.h"
#include "tool/triage/UnusedSuppression.h"

namespace samedev {

/// Also reports the comments that suppress nothing.
void applyComments(Report &Outcome, SourceTextCache &Texts,
                   const RunScope &Scope);

void applyPathIgnores(Report &Outcome, const SilenceSettings &Silencing);

/// Yields the number of entries that this run shows to be needless.
size_t applyBaseline(Report &Outcome, llvm::ArrayRef<BaselineEntry> Entries,
                     const RunScope &Scope);

/// Lists the run's findings, and keeps the entries for the rules and sources
/// that it left out.
llvm::Error renewBaseline(llvm::StringRef Path, Report &Outcome,
                          const RunScope &Scope);

} // namespace samedev

#endif // SAMEDEV_TOOL_TRIAGE_TRIAGE_H
