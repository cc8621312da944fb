// Where a run is, and the places that its values came from.

#ifndef SAMEDEV_CHECKS_ANALYSIS_STATE_ORIGINS_H
#define SAMEDEV_CHECKS_ANALYSIS_STATE_ORIGINS_H

#include "checks/analysis/domain/Trace.h"

namespace samedev::analysis {

/// The point in the program that is being run.
struct ProgramPoint {
  const StackFrame *Stack = nullptr;
  /// The last location that was passed.
  Site Here;
  /// Where that is written, if it is in the body of a project's macro.
  Site InMacro;
  /// In a call, where one more argument would be written.
  Site ArgumentsEnd;
  /// Holds every frame that there has been, since events refer to them.
  llvm::BumpPtrAllocator Frames;
};

/// A term refers to an origin by its position here.
class OriginTable {
public:
  OriginTable(Machine &M, const ProgramPoint &At, bool IsLoading)
      : M(M), At(At), IsLoading(IsLoading) {}

  /// The number of an origin at the present point, or -1 while the extension is
  /// loaded. The parameters are `Origin`'s fields.
  int64_t add(llvm::StringRef Call = {}, Term Device = nullptr,
              DeviceAccess Access = DeviceAccess::None,
              bool SetsDevice = false) {
    if (IsLoading)
      return -1;
    auto [It, IsNew] = ByOccurrence.try_emplace(M.nextOccurrence(), All.size());
    if (IsNew)
      All.emplace_back();
    All[It->second] = {At.Stack, At.Here, Call, Device, SetsDevice, Access};
    return It->second;
  }

  llvm::ArrayRef<Origin> all() const { return All; }

private:
  Machine &M;
  const ProgramPoint &At;
  bool IsLoading;
  std::vector<Origin> All;
  llvm::DenseMap<int64_t, int64_t> ByOccurrence;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_STATE_ORIGINS_H
