// Works out the edits that mend each finding.

#ifndef SAMEDEV_TOOL_FIX_PLAN_H
#define SAMEDEV_TOOL_FIX_PLAN_H

#include "checks/rules/Report.h"
#include "tool/project/SourceTexts.h"

namespace samedev {

/// Sets `Remedy` wherever a finding has a fix that is sure to be right.
void planFixes(Report &Outcome, SourceTexts &Texts);

} // namespace samedev

#endif // SAMEDEV_TOOL_FIX_PLAN_H
