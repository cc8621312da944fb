// Says what to install or pass when a file cannot be analysed.

#ifndef SAMEDEV_TOOL_PROJECT_HINTS_H
#define SAMEDEV_TOOL_PROJECT_HINTS_H

#include "checks/parsed/ParsedFile.h"
#include "tool/project/Project.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace samedev {

std::string chooseHint(const facts::Failure &Reason, const Project &Proj);

/// The failure's own hint, or the one for an error in the code.
std::string hintFor(const FailedFile &File);

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_HINTS_H
