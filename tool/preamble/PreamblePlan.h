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

struct PreambleSpec {
  CompileFlags Flags;
  /// The directives with which each of its sources opens, up to the last change
  /// of a macro that a header notices.
  std::string Prologue;
  /// The directives to precompile.
  std::string Text;

  bool operator==(const PreambleSpec &) const = default;
};
SAMEDEV_FIELDS(PreambleSpec, Flags, Prologue, Text)

struct PreamblePlan {
  PreambleSpec Spec;
  /// Indices of the sources that are parsed on it, in order.
  std::vector<size_t> Users;
};
SAMEDEV_FIELDS(PreamblePlan, Spec, Users)

/// Sources whose flags differ in no way that their library headers can notice.
struct SourceGroup {
  CompileFlags Flags;
  std::vector<size_t> Members;
  /// The preambles that suit these flags, and are built already.
  std::vector<PreambleSpec> BuiltSpecs;
};

/// Fewer sources than this never repay a preamble.
inline constexpr size_t MinPreambleUsers = 3;

using PreambleScan =
    llvm::function_ref<Footprint(const CompileFlags &, llvm::StringRef Text)>;

/// `Footprints` has the footprint of each unit. A unit that no preamble could
/// serve is in no group.
std::vector<SourceGroup> groupSources(llvm::ArrayRef<Unit> Units,
                                      llvm::ArrayRef<Footprint> Footprints,
                                      llvm::ArrayRef<PreambleSpec> BuiltSpecs);

/// No member is in two plans.
std::vector<PreamblePlan> planPreambles(const SourceGroup &Group,
                                        llvm::ArrayRef<Footprint> Footprints,
                                        PreambleScan Scan);

} // namespace samedev

#endif // SAMEDEV_TOOL_PREAMBLE_PREAMBLEPLAN_H
