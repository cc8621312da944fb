// unused-suppression: a comment names a rule of samedev, and suppresses
// nothing.

#ifndef SAMEDEV_TOOL_TRIAGE_UNUSEDSUPPRESSION_H
#define SAMEDEV_TOOL_TRIAGE_UNUSEDSUPPRESSION_H

#include "tool/files/SourceTextCache.h"
#include "tool/triage/RunScope.h"
#include "tool/triage/Suppressions.h"

namespace samedev {

inline constexpr llvm::StringLiteral UnusedSuppressionRule =
    "unused-suppression";

/// For a comment that suppressed nothing in this run. Yields nothing if it is
/// not samedev's, or may serve a run with other rules, macros or sources.
std::optional<Finding> reportUnused(const Suppression &Comment,
                                    const std::string &Path,
                                    SourceTextCache &Texts,
                                    llvm::ArrayRef<Op> Ops,
                                    const RunScope &Scope);

} // namespace samedev

#endif // SAMEDEV_TOOL_TRIAGE_UNUSEDSUPPRESSION_H
