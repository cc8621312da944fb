// What happened in a run on simulated GPUs, and its report.

#ifndef SAMEDEV_TOOL_SIMULATE_SIMULATION_H
#define SAMEDEV_TOOL_SIMULATE_SIMULATION_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <string>
#include <vector>

namespace samedev {

/// All that went wrong in one way at one line of Python.
struct Incident {
  std::string Message;
  /// `file:line`, or empty.
  std::string Place;
  /// These two are the first occurrence's, and may be empty.
  std::string Detail;
  std::string Test;
  size_t Count = 0;
};

struct Simulation {
  unsigned Devices = 0;
  /// Those of the user's code, without PyTorch's own.
  size_t Launches = 0;
  std::vector<Incident> Faults;
  /// The calls that could not be judged.
  std::vector<Incident> Doubts;
  /// Such as `exited with status 1`. Empty if the command succeeded.
  std::string CommandFailure;

  /// Whether the lack of a fault means anything.
  bool isConclusive() const {
    return Launches != 0 && Doubts.empty() && CommandFailure.empty();
  }
};

/// runtime/simulator/protocol.h describes the log.
Simulation readSimulation(llvm::StringRef Log);

void printSimulation(const Simulation &Outcome, llvm::raw_ostream &OS);

} // namespace samedev

#endif // SAMEDEV_TOOL_SIMULATE_SIMULATION_H
