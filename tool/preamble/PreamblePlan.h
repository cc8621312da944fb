// Chooses a few wide preambles of library headers, and the sources that can be
// parsed on each without a change of meaning.

#ifndef SAMEDEV_TOOL_PREAMBLE_PREAMBLEPLAN_H
#define SAMEDEV_TOOL_PREAMBLE_PREAMBLEPLAN_H

#include "tool/preamble/Footprint.h"
#include "tool/project/Project.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>
#include <vector>

namespace samedev {

SAMEDEV_FIELDS(CompileFlags, IsCuda, IsHip, Standard, Macros, QuoteFolders,
               Folders, SystemFolders, ForcedIncludes, Others, Refused)

struct Recipe {
  CompileFlags Flags;
  /// The directives with which each of its sources opens, up to the last change
  /// of a macro that a header notices.
  std::string Prologue;
  /// The directives to precompile.
  std::string Text;

  bool operator==(const Recipe &) const = default;
};
SAMEDEV_FIELDS(Recipe, Flags, Prologue, Text)

struct PreamblePlan {
  Recipe Wanted;
  /// Indices of the sources that are parsed on it, in order.
  std::vector<size_t> Users;
};
SAMEDEV_FIELDS(PreamblePlan, Wanted, Users)

/// Sources whose flags differ in no way that their library headers can notice.
struct Group {
  CompileFlags Flags;
  std::vector<size_t> Members;
  /// The preambles that suit these flags, and are built already.
  std::vector<Recipe> Known;
};

/// Fewer sources than this never repay a preamble.
inline constexpr size_t MinPreambleUsers = 3;

using PreambleScan =
    llvm::function_ref<Footprint(const CompileFlags &, llvm::StringRef Text)>;

/// `Prints` has the footprint of each unit. A unit that no preamble could serve
/// is in no group.
std::vector<Group> groupSources(llvm::ArrayRef<Unit> Units,
                                llvm::ArrayRef<Footprint> Prints,
                                llvm::ArrayRef<Recipe> Known);

/// No member is in two plans.
std::vector<PreamblePlan> planPreambles(const Group &Alike,
                                        llvm::ArrayRef<Footprint> Prints,
                                        PreambleScan Scan);

} // namespace samedev

#endif // SAMEDEV_TOOL_PREAMBLE_PREAMBLEPLAN_H
