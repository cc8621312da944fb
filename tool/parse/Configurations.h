// Parses sources again with the macros that bring in launches or registrations
// which the build's own flags skip.

#ifndef SAMEDEV_TOOL_PARSE_CONFIGURATIONS_H
#define SAMEDEV_TOOL_PARSE_CONFIGURATIONS_H

#include "tool/parse/Parse.h"

namespace samedev {

/// Appends the parses that compile and that enter such a region, and takes its
/// omission away. It makes at most as many parses again as `Proj` has units, or
/// 16 if that is more. `Parses` may be of some of those units.
llvm::Error addConfigurations(
    const Project &Proj, ParsedProject &Parses,
    llvm::function_ref<llvm::Expected<ParsedProject>(llvm::ArrayRef<Unit>)>
        Parse);

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_CONFIGURATIONS_H
