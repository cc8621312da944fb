// The macros of samedev's runtime, and those that count as such.

#include "checks/analysis/effects/Effects.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using llvm::ArrayRef;

/// Whether an arbitrary element, which is there on that condition, ranges over
/// only a part of its list.
static bool isInSlice(Terms &T, Term Path, Term When) {
  for (; Path != rootOf(Path); Path = Path->operand(0)) {
    if (!Path->is(role::Element))
      continue;
    Term Index = Path->operand(1);
    bool IsPartial = false;
    if (Index->is(TermKind::Sum))
      walk(Index, [&](Term A) {
        IsPartial |= A->is(role::Skolem) && Index->Operands.front()->Number > 0;
        return !A->is(TermKind::Symbol);
      });
    else if (Index->is(role::Skolem))
      walk(When, [&](Term A) {
        IsPartial |= A->is(TermKind::Less) && A->operand(0) == Index &&
                     A->operand(1) != T.sizeOf(Path->operand(0));
        return A->is(TermKind::And);
      });
    if (IsPartial)
      return true;
  }
  return false;
}

static void setFlags(RunContext &R, ArrayRef<Buffer> Tensors,
                     llvm::StringRef Name) {
  Terms &T = R.T;
  for (const Buffer &B : Tensors) {
    Term Storage = partsOf(T, B.Tensor).Storage;
    if (isOneUnknownElement(Storage) || isInSlice(T, Storage, B.When))
      continue;
    Term Place = R.M.flag(Name, signatureOf(T, Storage));
    // What is known of an arbitrary element is known of them all.
    bool IsArbitrary = Storage != signatureOf(T, Storage);
    R.M.write(Place, IsArbitrary
                         ? T.True
                         : T.mkOr(T.toCondition(R.M.read(Place)), B.When));
  }
}

/// Throws unless the tensors share a device, and yields its index.
static Term requireTogether(RunContext &R, ArrayRef<Operand> Arguments,
                            Site ArgumentsEnd, bool IsRuntimes) {
  Terms &T = R.T;
  llvm::SmallVector<Buffer> Named =
      tensorsIn(R, Arguments, IsRuntimes ? Coverage::Named : Coverage::Held);
  if (Event *E = R.Log.record(EventKind::PackCheck, Named))
    E->ArgumentsEnd = ArgumentsEnd;
  Term Shared = R.M.fresh();
  // The CPU and the meta device have one index.
  Term IsMeta = R.M.freshCondition();
  auto IsThere = [&](const TensorParts &P) {
    return T.mkAnd(T.equal(P.Index, Shared),
                   T.equal(T.equal(P.Type, T.number(MetaType)), IsMeta));
  };
  R.M.require(allTensors(R, Arguments, IsThere,
                         IsRuntimes ? Coverage::Compared : Coverage::Held));
  R.M.write(R.M.flag(AnyPackCheckFlag), T.True);
  setFlags(R, Named, NamedFlag);
  if (!IsRuntimes)
    return Shared;
  if (llvm::SmallVector<Buffer> Marked =
          tensorsIn(R, Arguments, Coverage::Marked);
      !Marked.empty()) {
    R.Log.record(EventKind::Exemption, Marked);
  }
  return Shared;
}

void packCheck(RunContext &R, ArrayRef<Operand> Arguments, Site ArgumentsEnd) {
  requireTogether(R, Arguments, ArgumentsEnd, /*IsRuntimes=*/false);
}

Term evalPackGuard(LibraryCall &C) {
  RunContext &R = C.R;
  Terms &T = C.T;
  size_t First = R.Log.size();
  Term Index = requireTogether(R, C.rest(), C.R.At.ArgumentsEnd,
                               /*IsRuntimes=*/true);
  R.M.require(isGpu(T, Index));
  // That follows, but a quick question reads only what mentions a device.
  R.M.require(allTensors(
      R, C.rest(), [&](const TensorParts &P) { return isGpu(T, P.Index); },
      Coverage::Compared));
  // They are all equal, but rules read off the term whose device is current.
  // There must be one, so an arbitrary element of a list can be that one.
  llvm::SmallVector<Buffer> Compared =
      tensorsIn(R, C.rest(), Coverage::Compared);
  Term IsAny = T.truth(Compared.empty());
  if (!Compared.empty())
    Index = Compared.back().Device;
  for (const Buffer &B : llvm::reverse(Compared)) {
    Index = T.ite(B.When, B.Device, Index);
    IsAny = T.mkOr(IsAny, B.When);
  }
  if (!R.Log.hasSince(First, EventKind::Approximation))
    R.M.require(IsAny);
  Term Saved = R.Devices.save();
  R.Devices.set(Index, {}, model::bypassesTorch(C.Result.Type->Name));
  return T.record({{"active", T.True}, {"saved", Saved}});
}

static llvm::SmallVector<Buffer>
declare(RunContext &R, ArrayRef<Operand> Arguments, llvm::StringRef What) {
  llvm::SmallVector<Buffer> Named = tensorsIn(R, Arguments, Coverage::Named);
  R.Log.record(EventKind::Declaration, Named, What.str());
  setFlags(R, Named, NamedFlag);
  return Named;
}

Term evalMark(LibraryCall &C) {
  return C.Result.Type.part() == C.type(0) ? C.place(0) : C.value(0);
}

Term evalPackCheck(LibraryCall &C) {
  requireTogether(C.R, C.rest(), C.R.At.ArgumentsEnd, /*IsRuntimes=*/true);
  return C.T.Absent;
}

Term evalDeclareHost(LibraryCall &C) {
  Terms &T = C.T;
  auto IsOnCpu = [&](const TensorParts &P) {
    return T.equal(P.Type, T.number(CpuType));
  };
  C.M.require(allTensors(C.R, C.rest(), IsOnCpu, Coverage::Compared));
  declare(C.R, C.rest(), "on the host");
  return T.Absent;
}

Term evalDeclareAnyDevice(LibraryCall &C) {
  setFlags(C.R, declare(C.R, C.Arguments, "on any device"), AnyDeviceFlag);
  return C.T.Absent;
}

} // namespace samedev::analysis
