// Says what to install or pass when a file cannot be analysed.

#ifndef SAMEDEV_TOOL_PROJECT_HINTS_H
#define SAMEDEV_TOOL_PROJECT_HINTS_H

#include "checks/facts/Facts.h"
#include "tool/project/Project.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace samedev {

std::string likelyCure(const facts::Failure &Reason, const Project &Found);

/// The failure's own cure, or the one for an error in the code.
std::string cureFor(const facts::Failure &Reason);

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_HINTS_H
