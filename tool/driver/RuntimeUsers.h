// Finds the files in which a fix may include <samedev/torch.h>.

#ifndef SAMEDEV_TOOL_DRIVER_RUNTIMEUSERS_H
#define SAMEDEV_TOOL_DRIVER_RUNTIMEUSERS_H

#include "tool/parse/Parse.h"
#include "llvm/ADT/StringSet.h"

namespace samedev {

/// By canonical path, the files that are only built into modules which include
/// it so already, and so have its folder on their include path.
llvm::StringSet<> findRuntimeUsers(const Project &Proj,
                                   const ParsedProject &Parses);

} // namespace samedev

#endif // SAMEDEV_TOOL_DRIVER_RUNTIMEUSERS_H
