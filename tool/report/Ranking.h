// Which findings matter most.

#ifndef SAMEDEV_TOOL_REPORT_RANKING_H
#define SAMEDEV_TOOL_REPORT_RANKING_H

#include "checks/report/Report.h"
#include "llvm/ADT/ArrayRef.h"

namespace samedev {

/// The worst of its ops'.
Reach reachOf(const Finding &Fault);

/// By severity, then by reach, and then as they were.
std::vector<const Finding *> worstFirst(llvm::ArrayRef<Finding> Findings);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_RANKING_H
