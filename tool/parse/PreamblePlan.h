// Chooses a few wide preambles of library headers, and the sources that can be
// parsed on each without a change of meaning.

#ifndef SAMEDEV_TOOL_PARSE_PREAMBLEPLAN_H
#define SAMEDEV_TOOL_PARSE_PREAMBLEPLAN_H

#include "tool/parse/Footprint.h"
#include "tool/project/Project.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>
#include <vector>

namespace samedev {

struct PreamblePlan {
  CompileFlags Flags;
  /// The directives to precompile.
  std::string Text;
  /// Indices of the sources that are parsed on it.
  std::vector<size_t> Users;
};

/// Fewer sources than this never repay a preamble.
inline constexpr size_t MinPreambleUsers = 3;

using PreambleScan =
    llvm::function_ref<Footprint(const CompileFlags &, llvm::StringRef Text)>;

/// `Prints` has the footprint of each unit. No unit is in two plans.
std::vector<PreamblePlan> planPreambles(llvm::ArrayRef<Unit> Units,
                                        llvm::ArrayRef<Footprint> Prints,
                                        PreambleScan Scan);

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_PREAMBLEPLAN_H
