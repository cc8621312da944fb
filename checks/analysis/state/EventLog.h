// Builds an op's trace, and those of the backward passes that it sets up.

#ifndef SAMEDEV_CHECKS_ANALYSIS_STATE_EVENTLOG_H
#define SAMEDEV_CHECKS_ANALYSIS_STATE_EVENTLOG_H

#include "checks/analysis/state/DeviceState.h"
#include "llvm/ADT/SetVector.h"

namespace samedev::analysis {

class EventLog {
public:
  EventLog(Machine &M, const ProgramPoint &At, DeviceState &Devices)
      : M(M), At(At), Devices(Devices) {}

  /// The one that is being built.
  Trace &trace() { return Own; }
  llvm::ArrayRef<Event> events() const { return Own.Events; }
  size_t size() const { return Own.Events.size(); }

  /// Adds an event on the present paths. Returns null if none is live.
  Event *record(EventKind Kind, llvm::ArrayRef<Buffer> Buffers = {},
                std::string What = {});
  /// Records that the verdict depends on what `Why` hides.
  Event *doubt(std::string Why, const LinkedFunction *Unseen = nullptr);
  /// The same, on those of the paths where the condition holds.
  void doubtWhere(Term When, std::string Why, bool IsAboutPointer = false);
  void erase(size_t Position) {
    Own.Events.erase(Own.Events.begin() + static_cast<ptrdiff_t>(Position));
  }
  /// Whether an event of the kind has been added since there were `Count`.
  bool hasSince(size_t Count, EventKind Kind) const;

  /// Notes a tensor, by `slotOf`, whose layout was looked at in a loop, or
  /// whose strides were taken as a list. That is not followed, so it is taken
  /// to be dealt with.
  void noteLayoutSeen(Term Slot) { LayoutsSeen.insert(Slot); }
  bool wasLayoutSeen(Term Slot) const { return LayoutsSeen.contains(Slot); }

  /// Runs `Body` into a trace of its own, which inherits the op's arguments.
  void recordBackwardPass(const LinkedFunction &Entry,
                          llvm::function_ref<void()> Body);
  /// The op's own trace, then those of the backward passes.
  std::vector<Trace> takeTraces();

  struct Mark {
    size_t Events;
    size_t BackwardPasses;
    size_t LayoutsSeen;
  };
  Mark mark() const {
    return {size(), BackwardPasses.size(), LayoutsSeen.size()};
  }
  void rollBack(const Mark &To);

private:
  Machine &M;
  const ProgramPoint &At;
  DeviceState &Devices;
  Trace Own;
  std::vector<Trace> BackwardPasses;
  llvm::SetVector<Term> LayoutsSeen;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_STATE_EVENTLOG_H
