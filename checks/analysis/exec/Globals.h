// What a static or a global holds as an op is called.

#ifndef SAMEDEV_CHECKS_ANALYSIS_EXEC_GLOBALS_H
#define SAMEDEV_CHECKS_ANALYSIS_EXEC_GLOBALS_H

#include "checks/analysis/state/RunContext.h"
#include <map>

namespace samedev::analysis {

/// What loading the extension left in memory, by a key's name and number.
using LoadedMemory = std::map<std::pair<std::string, int64_t>, Term>;

/// The key of the global's cell on the heap.
Term globalKey(RunContext &R, const facts::FileFacts &File, int64_t Id);

/// What the cell holds as the run starts, or null for its key. `Loaded` is null
/// in the run that loads the extension.
Term initialValueOf(RunContext &R, Term Key, const LoadedMemory *Loaded);

/// Whether a static local has yet to be initialized. Afterwards it has been.
Term isUnset(RunContext &R, Term Key);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_EXEC_GLOBALS_H
