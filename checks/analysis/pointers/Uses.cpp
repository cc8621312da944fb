#include "checks/analysis/pointers/Uses.h"
#include "checks/analysis/pointers/GlobalValues.h"
#include "checks/analysis/pointers/OpArguments.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "checks/analysis/pointers/Provenance.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using llvm::ArrayRef;

void recordWork(RunContext &R, ArrayRef<Operand> Arguments,
                ArrayRef<Case> Streams, std::string What,
                llvm::SmallVector<Buffer> Tensors) {
  if (!R.M.isLive())
    return;
  Terms &T = R.T;
  ReachableMemory Reached = reachedByWork(R, Arguments, std::move(Tensors));

  if (Reached.Buffers.size() > MaxBuffers) {
    R.Log.doubt("its analysis ran out of budget");
    return;
  }
  Term IsLost = Reached.IsLost;
  for (Buffer &B : Reached.Buffers) {
    if (Term Moved =
            R.M.flag(MovedFlag, slotOf(T, partsOf(T, B.Tensor).Storage));
        R.M.isUsed(Moved))
      IsLost = T.mkOr(IsLost, T.mkAnd(B.When, T.toCondition(R.M.read(Moved))));
    if (Term Caller = callerTensorOf(B.Device))
      B.When = T.mkAnd(B.When, T.mkNot(hasFlag(R, AnyDeviceFlag, Caller)));
    B.When = T.mkAnd(B.When, T.mkNot(T.toCondition(R.M.read(R.M.flag(
                                 PinnedFlag, partsOf(T, B.Tensor).Storage)))));
    if (B.Device->is(role::Device) && !callerTensorOf(B.Device) &&
        !globalOfDevice(B.Device))
      IsLost = T.mkOr(IsLost, std::exchange(B.When, T.False));
  }
  llvm::erase_if(Reached.Buffers,
                 [&](const Buffer &B) { return B.When == T.False; });

  R.Log.doubtWhere(IsLost, "it is not known whose memory reaches " + What,
                   /*IsAboutPointer=*/true);
  // One that comes out of a container may be any that went in.
  llvm::SmallVector<Case> Used;
  for (auto [When, Stream] : Streams)
    if (Stream->is(TermKind::Opaque) && !Stream->Operands.empty())
      for (Term Any : Stream->Operands)
        for (auto [Chosen, Leaf] : T.cases(Any))
          Used.push_back({T.mkAnd(When, Chosen), Leaf});
    else
      Used.push_back({When, Stream});
  for (auto [When, Stream] : Used)
    if (!isKnownStream(Stream) && IsLost == T.False)
      R.Log.doubtWhere(When,
                       "it is not known which stream " + What + " runs on");
  llvm::erase_if(Reached.Globals, [&](const Case &Each) {
    return !mayPointToGpu(R, Each.Value);
  });
  Event &Work =
      *R.Log.record(EventKind::Work, Reached.Buffers, std::move(What));
  Work.Streams.assign(Used);
  llvm::append_range(Work.GlobalPointers, Reached.Globals);
  llvm::append_range(Work.Sources, Reached.Sources);
}

void recordUse(RunContext &R, ArrayRef<Buffer> Tensors, EventKind Kind) {
  Terms &T = R.T;
  llvm::SmallVector<Buffer> Unnamed;
  for (Buffer B : Tensors) {
    Term Storage = partsOf(T, B.Tensor).Storage;
    if (rootOf(Storage)->is(role::UnknownPointer))
      R.Log.record(EventKind::UnknownUse, {},
                   "it is not known which of the caller's tensors is used");
    if (!rootOf(Storage)->is(role::Argument))
      continue;
    B.When = T.mkAnd(B.When, T.mkNot(hasFlag(R, NamedFlag, Storage)));
    B.Tensor = Storage;
    if (B.When != T.False)
      Unnamed.push_back(B);
  }
  if (Unnamed.empty() && Kind != EventKind::Exit)
    return;
  Term Any = T.toCondition(R.M.read(R.M.flag(AnyPackCheckFlag)));
  if (Event *E = R.Log.record(Kind, Unnamed))
    E->AnyPackCheck = Any;
}

void recordExit(RunContext &R) {
  llvm::SmallVector<Buffer> Tensors;
  for (const TensorArgument &A : R.Log.trace().Arguments)
    Tensors.push_back({A.IsPresent, A.Tensor, partsOf(R.T, A.Tensor).Index});
  recordUse(R, Tensors, EventKind::Exit);
}

} // namespace samedev::analysis
