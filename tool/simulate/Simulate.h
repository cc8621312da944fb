// Runs the user's command on simulated GPUs, and reads what the simulator saw.

#ifndef SAMEDEV_TOOL_SIMULATE_SIMULATE_H
#define SAMEDEV_TOOL_SIMULATE_SIMULATE_H

#include "tool/simulate/Simulation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace samedev {

/// The command shares this program's standard streams. It is an error if it
/// cannot be started, but not if it fails.
llvm::Expected<Simulation> simulate(llvm::ArrayRef<std::string> Command,
                                    unsigned Devices);

} // namespace samedev

#endif // SAMEDEV_TOOL_SIMULATE_SIMULATE_H
