// Values that an op takes from a static or a global, as an earlier call left
// them.

#ifndef SAMEDEV_CHECKS_ANALYSIS_POINTERS_GLOBALVALUES_H
#define SAMEDEV_CHECKS_ANALYSIS_POINTERS_GLOBALVALUES_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// The symbol of the global that a value is part of, or that a library call
/// took it out of. Null if there is none.
Term globalIn(Term Value);

/// The same for the tensor or the stream whose device this is.
Term globalOfDevice(Term Device);

/// Whether such a value can be, or hold, a pointer to one GPU's memory.
bool mayPointToGpu(RunContext &R, Term Value);

/// Whether it is known what memory such a pointer leads to, or else that it
/// can be a GPU's, which `cached-device-state` then judges.
bool isKnownMemory(RunContext &R, Term Pointer);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_POINTERS_GLOBALVALUES_H
