// Asks whether work runs on its tensors' device, with what belongs to it.

#ifndef SAMEDEV_CHECKS_QUERIES_GUARDING_H
#define SAMEDEV_CHECKS_QUERIES_GUARDING_H

#include "checks/queries/OpQueries.h"

namespace samedev {

/// The condition on which the current device is that of none of the work's
/// caller tensors.
analysis::Term isUnguarded(OpQueries &C, const analysis::Event &Work);

/// The condition on which the work gets caller tensors, none of them on a GPU.
analysis::Term isOnCpu(OpQueries &C, const analysis::Event &Work);

/// The condition, within `When`, on which `Device` is another than that of the
/// work's guard. Null if it cannot be, or the guard is not right.
analysis::Term differsFromGuard(OpQueries &C, const analysis::Event &Work,
                                analysis::Term When, analysis::Term Device);

/// The device properties that the work gets, or that decide whether it runs.
/// Those of a table that has each device's are left out.
llvm::SmallVector<analysis::Term> propertiesOf(OpQueries &C,
                                               const analysis::Event &Work);

/// Those of the device that was current before the guard, each with the
/// condition on which that is another.
llvm::SmallVector<analysis::Case> earlyProperties(OpQueries &C,
                                                  const analysis::Event &Work);

} // namespace samedev

#endif // SAMEDEV_CHECKS_QUERIES_GUARDING_H
