// Asks what statics and globals keep of one device for calls on another.

#ifndef SAMEDEV_CHECKS_QUERIES_KEPTSTATE_H
#define SAMEDEV_CHECKS_QUERIES_KEPTSTATE_H

#include "checks/queries/OpQueries.h"

namespace samedev {

/// Whether the work can get this value, which an earlier call kept for
/// whichever device it ran on.
bool isStale(OpQueries &C, const analysis::Event &Work,
             const analysis::Case &Kept);
/// The condition on which such a value does harm.
analysis::Term whenStale(OpQueries &C, const analysis::Event &Work,
                         const analysis::Case &Kept);

/// Whether any of the work's streams and handles is stale.
bool hasStaleStream(OpQueries &C, const analysis::Event &Work);
llvm::SmallVector<analysis::Case> staleBuffers(OpQueries &C,
                                               const analysis::Event &Work);

/// The write that keeps a device property in a static or a global, or null.
const analysis::Event *storeOf(OpQueries &C, analysis::Term Property);
/// Whether a later call can skip that write, whatever its device, and still do
/// the work.
bool isKeptForAll(OpQueries &C, const analysis::Event &Keep,
                  const analysis::Event &Work);

/// The statics and globals that let later calls, on any device, skip the setup.
llvm::SmallVector<analysis::Term> onceFlagsOf(OpQueries &C,
                                              const analysis::Event &Setup);

} // namespace samedev

#endif // SAMEDEV_CHECKS_QUERIES_KEPTSTATE_H
