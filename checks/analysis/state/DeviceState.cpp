#include "checks/analysis/state/DeviceState.h"
#include "checks/analysis/domain/Tensors.h"

namespace samedev::analysis {

DeviceState::DeviceState(Machine &M, OriginTable &Origins, int64_t Epoch)
    : M(M), T(M.T), Origins(Origins),
      CurrentDevice(M.heap(T.symbol(role::Ambient, "", {}, Epoch))),
      DeviceSetBy(M.heap(T.number(-1))), IsSettled(M.flag("settled")),
      IsTorchBehind(M.flag("torch is behind")),
      ChosenStream(M.heap(T.number(CallersStream))) {}

Term DeviceState::currentInTorch() {
  // The flag implies the other, but a loop may have forgotten that.
  Term IsBehind = T.mkAnd(isPutOff(T), T.toCondition(M.read(IsTorchBehind)));
  return T.ite(IsBehind, CurrentDevice->operand(0), current());
}

void DeviceState::set(Term Index, llvm::StringRef Call, bool BypassesTorch) {
  Index = T.toNumber(Index);
  M.write(CurrentDevice, T.ite(isGpu(T, Index), Index, current()));
  if (BypassesTorch) {
    M.write(IsTorchBehind,
            T.mkAnd(isPutOff(T), T.mkNot(T.toCondition(M.read(IsSettled)))));
  } else if (isGpu(T, Index) != T.False) {
    M.write(IsSettled, T.True);
    M.write(IsTorchBehind, T.False);
  }
  int64_t Mark =
      Origins.add(Call, nullptr,
                  BypassesTorch ? DeviceAccess::SetsCuda : DeviceAccess::None,
                  /*SetsDevice=*/!Call.empty());
  M.write(DeviceSetBy, T.number(Mark));
}

void DeviceState::applyTorchDevice() {
  M.write(CurrentDevice, currentInTorch());
  M.write(IsTorchBehind, T.False);
  // Not `write`, or no call that asks for a stream could be summarised. A
  // summary that loses this only takes a switch for put off that is not.
  M.Now.Cells.set(M.heapCell(IsSettled), T.True);
}

Term DeviceState::save() {
  return T.record({{"index", current()},
                   {"set by", M.read(DeviceSetBy)},
                   {"settled", M.read(IsSettled)},
                   {"behind", M.read(IsTorchBehind)}});
}

void DeviceState::restore(Term Saved) {
  M.write(CurrentDevice, T.toNumber(T.member(Saved, "index")));
  M.write(DeviceSetBy, T.toNumber(T.member(Saved, "set by")));
  M.write(IsSettled, T.toCondition(T.member(Saved, "settled")));
  M.write(IsTorchBehind, T.toCondition(T.member(Saved, "behind")));
  if (Term Stream = T.member(Saved, "stream"); Stream != T.Absent)
    chooseStream(Stream);
}

void DeviceState::reset(Term Index) {
  restore(T.record({{"index", Index},
                    {"set by", T.number(-1)},
                    {"settled", T.True},
                    {"behind", T.False}}));
}

} // namespace samedev::analysis
