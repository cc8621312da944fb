// The current device and stream. They are kept in the machine's memory, so they
// branch and join with everything else.

#ifndef SAMEDEV_CHECKS_ANALYSIS_STATE_DEVICESTATE_H
#define SAMEDEV_CHECKS_ANALYSIS_STATE_DEVICESTATE_H

#include "checks/analysis/state/Origins.h"

namespace samedev::analysis {

class DeviceState {
public:
  DeviceState(Machine &M, OriginTable &Origins, int64_t Epoch);

  /// CUDA's current device, on which work runs.
  Term current() { return M.read(CurrentDevice); }
  /// The origin at which it was set, or -1.
  Term setBy() { return M.read(DeviceSetBy); }
  /// PyTorch puts off a switch to a device that has no context. So as an op
  /// starts, it may hold a device of its own that CUDA's calls do not change.
  Term currentInTorch();

  /// Index -1 leaves it as it is. `Call` is empty for a scoped guard.
  void set(Term Index, llvm::StringRef Call = {}, bool BypassesTorch = false);
  /// Makes the switch that PyTorch has put off, if there is one.
  void applyTorchDevice();
  /// Makes it current as it is on entry, with nothing that set it.
  void reset(Term Index);

  /// The current device and what set it, for `restore`.
  Term save();
  /// Also restores the stream, if that was added as the member "stream".
  void restore(Term Saved);

  /// The stream that the op has made current, or else `CallersStream`.
  Term chosenStream() { return M.read(ChosenStream); }
  void chooseStream(Term Stream) { M.write(ChosenStream, T.toNumber(Stream)); }

private:
  Machine &M;
  Terms &T;
  OriginTable &Origins;
  Term CurrentDevice;
  Term DeviceSetBy;
  /// Whether PyTorch is known to have put off no switch.
  Term IsSettled;
  /// Whether it has, and CUDA's device was set since.
  Term IsTorchBehind;
  Term ChosenStream;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_STATE_DEVICESTATE_H
