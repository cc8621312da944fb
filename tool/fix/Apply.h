// Makes fixes in memory, round after round, and then writes the files.

#ifndef SAMEDEV_TOOL_FIX_APPLY_H
#define SAMEDEV_TOOL_FIX_APPLY_H

#include "checks/report/Report.h"
#include "tool/files/SourceTextCache.h"
#include "clang/Tooling/Core/Replacement.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <map>
#include <set>

namespace samedev {

/// Puts each fix's edits in order, and joins those that touch, since neither
/// Clang nor an editor promises an order for two insertions at one place.
void normaliseFixes(Report &Outcome);

/// Takes the suggestion from each finding that an op's one-line check may mend,
/// since that check is written first.
void hideNeedlessSuggestions(Report &Outcome);

struct ChangedFile {
  SourceText Original;
  clang::tooling::Replacements Edits;

  std::string text() const;
};

struct AppliedFixes {
  /// By path.
  std::map<std::string, ChangedFile> Files;
  /// The folders that need a copy of the header of the one-line check.
  std::set<std::string> VendorsIn;
  size_t Fixed = 0;
  /// On the files as they are changed.
  Report Remaining;
  /// About the fixes that were taken back.
  std::vector<std::string> Warnings;
};

/// Leaves the changes as unsaved text, which `Lint` must see. A fix is kept
/// only if its finding is gone afterwards, and no further file fails.
llvm::Expected<AppliedFixes>
applyFixes(Report First, bool TakesUnsafe,
           llvm::function_ref<llvm::Expected<Report>()> Lint);

/// Writes nothing if any file is read-only, or has changed since it was read.
llvm::Error writeChanges(const AppliedFixes &Done);

} // namespace samedev

#endif // SAMEDEV_TOOL_FIX_APPLY_H
