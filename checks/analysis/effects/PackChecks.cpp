// The macros of samedev's runtime, and those that count as such.

#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using llvm::ArrayRef;
using model::Effect;

/// Whether an arbitrary element, which is there on that condition, ranges over
/// only a part of its list.
static bool isInSlice(Terms &T, Term Path, Term When) {
  for (; Path != rootOf(Path); Path = Path->operand(0)) {
    if (!Path->is(Role::Element))
      continue;
    Term Index = Path->operand(1);
    bool IsPartial = false;
    if (Index->is(TermKind::Sum))
      walk(Index, [&](Term A) {
        IsPartial |= A->is(Role::Skolem) && Index->Operands.front()->Number > 0;
        return !A->is(TermKind::Symbol);
      });
    else if (Index->is(Role::Skolem))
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

static void setFlags(Interpreter &I, ArrayRef<Buffer> Tensors,
                     llvm::StringRef Name) {
  Terms &T = I.T;
  for (const Buffer &B : Tensors) {
    Term Storage = partsOf(T, B.Tensor).Storage;
    if (isOneUnknownElement(Storage) || isInSlice(T, Storage, B.When))
      continue;
    Term Place = I.flag(Name, signatureOf(T, Storage));
    // What is known of an arbitrary element is known of them all.
    bool IsArbitrary = Storage != signatureOf(T, Storage);
    I.write(Place, IsArbitrary ? T.True
                               : T.mkOr(T.toCondition(I.read(Place)), B.When));
  }
}

/// Throws unless the tensors share a device, and yields its index.
static Term requireTogether(Interpreter &I, ArrayRef<Operand> Arguments,
                            Site ArgumentsEnd, bool IsRuntimes) {
  Terms &T = I.T;
  llvm::SmallVector<Buffer> Named =
      tensorsIn(I, Arguments, IsRuntimes ? Coverage::Named : Coverage::Held);
  if (Event *E = I.record(EventKind::PackCheck, Named))
    E->ArgumentsEnd = ArgumentsEnd;
  Term Shared = I.fresh();
  // The CPU and the meta device have one index.
  Term IsMeta = I.freshCondition();
  auto IsThere = [&](const TensorParts &P) {
    return T.mkAnd(T.equal(P.Index, Shared),
                   T.equal(T.equal(P.Type, T.number(MetaType)), IsMeta));
  };
  I.require(allTensors(I, Arguments, IsThere,
                       IsRuntimes ? Coverage::Compared : Coverage::Held));
  I.write(I.flag(AnyPackCheckFlag), T.True);
  setFlags(I, Named, NamedFlag);
  if (!IsRuntimes)
    return Shared;
  if (llvm::SmallVector<Buffer> Marked =
          tensorsIn(I, Arguments, Coverage::Marked);
      !Marked.empty()) {
    I.record(EventKind::Exemption, Marked);
  }
  return Shared;
}

void packCheck(Interpreter &I, ArrayRef<Operand> Arguments, Site ArgumentsEnd) {
  requireTogether(I, Arguments, ArgumentsEnd, /*IsRuntimes=*/false);
}

static Term packGuard(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  size_t First = I.Events.size();
  Term Index = requireTogether(I, C.rest(), C.argumentsEnd(),
                               /*IsRuntimes=*/true);
  I.require(isGpu(T, Index));
  // That follows, but a quick question reads only what mentions a device.
  I.require(allTensors(
      I, C.rest(), [&](const TensorParts &P) { return isGpu(T, P.Index); },
      Coverage::Compared));
  // They are all equal, but rules read off the term whose device is current.
  // There must be one, so an arbitrary element of a list can be that one.
  llvm::SmallVector<Buffer> Compared =
      tensorsIn(I, C.rest(), Coverage::Compared);
  Term IsAny = T.truth(Compared.empty());
  if (!Compared.empty())
    Index = Compared.back().Device;
  for (const Buffer &B : llvm::reverse(Compared)) {
    Index = T.ite(B.When, B.Device, Index);
    IsAny = T.mkOr(IsAny, B.When);
  }
  if (llvm::none_of(llvm::drop_begin(I.Events, First), [](const Event &E) {
        return E.Kind == EventKind::Approximation;
      }))
    I.require(IsAny);
  Term Saved = I.saveDevice();
  I.setDevice(Index, {}, model::bypassesTorch(C.Result.Type->Name));
  return T.record({{"active", T.True}, {"saved", Saved}});
}

static llvm::SmallVector<Buffer>
declare(Interpreter &I, ArrayRef<Operand> Arguments, llvm::StringRef What) {
  llvm::SmallVector<Buffer> Named = tensorsIn(I, Arguments, Coverage::Named);
  I.record(EventKind::Declaration, Named, What.str());
  setFlags(I, Named, NamedFlag);
  return Named;
}

Term packCheckEffect(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  switch (C.F.Effect) {
  case Effect::Mark:
    return C.Result.Type.part() == C.type(0) ? C.place(0) : C.value(0);
  case Effect::PackCheck:
    requireTogether(I, C.rest(), C.argumentsEnd(), /*IsRuntimes=*/true);
    return T.Absent;
  case Effect::PackGuard:
    return packGuard(C);
  case Effect::DeclareHost: {
    auto IsOnCpu = [&](const TensorParts &P) {
      return T.equal(P.Type, T.number(CpuType));
    };
    I.require(allTensors(I, C.rest(), IsOnCpu, Coverage::Compared));
    declare(I, C.rest(), "on the host");
    return T.Absent;
  }
  case Effect::DeclareAnyDevice:
    setFlags(I, declare(I, C.Arguments, "on any device"), AnyDeviceFlag);
    return T.Absent;
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis
