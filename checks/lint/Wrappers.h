// Runs one Python function, and holds each of its calls into C++ against the
// faults of the op that is called.

#ifndef SAMEDEV_CHECKS_LINT_WRAPPERS_H
#define SAMEDEV_CHECKS_LINT_WRAPPERS_H

#include "checks/analysis/ops/OpDiscovery.h"
#include "checks/lint/NativeOps.h"
#include "checks/lint/ReachQuery.h"

namespace samedev {

using ReachByFault = llvm::DenseMap<const NativeFault *, ReachOfFault>;

/// It has an entry for each fault of each op that the function comes to call.
ReachByFault judgeWrapper(const analysis::Extension &E,
                          const analysis::EntryPoint &Entry,
                          const ReachQuery &Query, const NativeOps &Ops);

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_WRAPPERS_H
