// What a tensor's type says of it, as `ndarray<device::cuda>` does. A framework
// tests that as it takes a value from Python, and at no other time.

#ifndef SAMEDEV_CHECKS_ANALYSIS_VALUES_PROMISES_H
#define SAMEDEV_CHECKS_ANALYSIS_VALUES_PROMISES_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// The condition that every tensor in the values is as its type says.
Term promisedByTypes(RunContext &R, llvm::ArrayRef<Operand> Values);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_VALUES_PROMISES_H
