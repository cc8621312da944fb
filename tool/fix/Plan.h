// Works out the edits that mend each finding.

#ifndef SAMEDEV_TOOL_FIX_PLAN_H
#define SAMEDEV_TOOL_FIX_PLAN_H

#include "checks/rules/Report.h"
#include "tool/project/SourceTexts.h"

namespace samedev {

/// Sets `Remedy` wherever a finding has a fix that is sure to be right.
void planFixes(Report &Outcome, SourceTexts &Texts);

/// Work that stays on the default stream no longer waits for work that leaves
/// it, so an op's launches are safe to move only all together. `planFixes` sees
/// to that, but it must be done again once findings have been silenced.
void keepStreamsTogether(Report &Outcome);

} // namespace samedev

#endif // SAMEDEV_TOOL_FIX_PLAN_H
