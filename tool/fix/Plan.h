// Works out the edits that fix each finding.

#ifndef SAMEDEV_TOOL_FIX_PLAN_H
#define SAMEDEV_TOOL_FIX_PLAN_H

#include "checks/report/Report.h"
#include "tool/files/SourceTextCache.h"
#include "llvm/ADT/ArrayRef.h"

namespace samedev {

/// Sets `Fix` wherever a finding has a fix that is sure to be right, in a
/// file below one of the project's `Roots`. `FindsRuntime` says whether a file
/// can include <samedev/torch.h>.
void planFixes(Report &Outcome, SourceTextCache &Texts,
               llvm::ArrayRef<std::string> Roots,
               llvm::function_ref<bool(llvm::StringRef)> FindsRuntime);

/// Work that stays on the default stream no longer waits for work that leaves
/// it, so an op's launches are safe to move only all together. `planFixes` sees
/// to that, but it must be done again once findings have been silenced.
void keepStreamsTogether(Report &Outcome);

} // namespace samedev

#endif // SAMEDEV_TOOL_FIX_PLAN_H
