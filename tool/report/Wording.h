// Pieces of text that several reports share.

#ifndef SAMEDEV_TOOL_REPORT_WORDING_H
#define SAMEDEV_TOOL_REPORT_WORDING_H

#include "checks/report/Report.h"
#include "llvm/ADT/StringRef.h"
#include <cstddef>
#include <string>

namespace samedev {

inline constexpr llvm::StringLiteral NoOpWarning =
    "found no op, so nothing was verified";

llvm::StringRef statusName(OpStatus Status);
llvm::StringRef reachName(Reach Verdict);
/// Such as "meets no other tensor".
llvm::StringRef describeProof(TensorProof::KindType Kind);

/// Such as `csrc/blend.cu:41`.
std::string fileAndLine(const Position &Where);

/// The failure's first error, with its path as reports show paths.
std::string firstError(const facts::Failure &Reason);

/// The last line of a report in text.
std::string summary(const Report &Outcome, double Seconds);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_WORDING_H
