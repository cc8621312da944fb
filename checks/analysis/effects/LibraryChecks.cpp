// The libraries' own device checks.

#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/pointers/PointsTo.h"

namespace samedev::analysis {

using model::Effect;

/// `GLOG_FATAL`.
static constexpr int64_t FatalSeverity = 3;

/// Throws unless all the tensors have the property.
static void requireAll(LibraryCall &C,
                       llvm::function_ref<Term(const TensorParts &)> Property) {
  C.I.require(allTensors(C.I, C.Arguments, Property));
}

/// Records a check. Yields a condition that implies that the tensors share a
/// device, and that it is a GPU if `NeedsGpu` holds.
static Term areTogether(Interpreter &I, llvm::ArrayRef<Operand> Arguments,
                        EventKind Kind, Term NeedsGpu, Site ArgumentsEnd = {},
                        std::string What = {}) {
  Terms &T = I.T;
  if (Event *E = I.record(Kind, tensorsIn(I, Arguments), std::move(What)))
    E->ArgumentsEnd = ArgumentsEnd;
  Term Shared = I.fresh();
  return allTensors(I, Arguments, [&](const TensorParts &P) {
    return T.mkAnd(T.equal(P.Index, Shared),
                   T.implies(NeedsGpu, isGpu(T, P.Index)));
  });
}

static Term hasTwoDefined(Terms &T, Term List) {
  Term Contents = T.contentsOf(List);
  if (!Contents->is(TermKind::Literal) || !T.sizeOf(List)->is(TermKind::Number))
    return T.less(T.number(1), T.sizeOf(List));
  Term One = T.False;
  Term Two = T.False;
  for (Term Tensor : Contents->Operands) {
    Term IsDefined = partOf(T, Tensor, &TensorParts::IsDefined);
    Two = T.mkOr(Two, T.mkAnd(One, IsDefined));
    One = T.mkOr(One, IsDefined);
  }
  return Two;
}

static Term requireSameGpu(LibraryCall &C) {
  Terms &T = C.T;
  size_t Last = C.Arguments.size() - 1;
  bool TakesList = C.type(Last).is(facts::TypeKind::List);
  // ATen compares the defined tensors in pairs, so a lone one may be anywhere.
  Term NeedsGpu = TakesList ? hasTwoDefined(T, C.value(Last)) : T.True;
  C.I.require(areTogether(C.I, C.Arguments, EventKind::ListCheck, NeedsGpu,
                          TakesList ? C.argumentsEnd() : Site(), C.F->Name));
  return T.Absent;
}

static Term declaredCheck(LibraryCall &C) {
  Term Holds = areTogether(C.I, C.Arguments, EventKind::Comparison,
                           C.T.truth(C.F.Effect == Effect::SameGpu));
  if (C.Result.Type.is(facts::TypeKind::Bool))
    return Holds;
  C.I.require(Holds);
  return C.yield(C.I.fresh());
}

Term checkEffect(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  switch (C.F.Effect) {
  case Effect::FailIfFatal:
    if (const Operand *Severity = C.named("severity"))
      I.require(T.mkNot(T.equal(I.get(*Severity), T.number(FatalSeverity))));
    return I.fresh();
  case Effect::FailIfError:
    // Any other error code says nothing of devices, and would only add paths.
    if (C.value(0)->IsAboutDevices)
      I.require(T.equal(C.value(0), T.number(0)));
    else if (C.value(0) != T.number(0))
      I.mayThrow();
    return T.Absent;
  case Effect::RequireSameGpu:
    return requireSameGpu(C);
  case Effect::SameDevice:
  case Effect::SameGpu:
    return declaredCheck(C);
  case Effect::RequireSameType: {
    Term Shared = I.fresh();
    requireAll(C,
               [&](const TensorParts &P) { return T.equal(P.Type, Shared); });
    return T.Absent;
  }
  case Effect::RequireCommonDevice: {
    I.record(EventKind::Comparison, tensorsIn(I, C.Arguments));
    Term Common = C.value(0);
    Term Index = T.ite(hasValue(T, Common),
                       T.member(valueOf(T, Common), "index"), I.fresh());
    Term IsNone = allTensors(I, C.Arguments,
                             [&](const TensorParts &) { return T.False; });
    requireAll(C,
               [&](const TensorParts &P) { return T.equal(P.Index, Index); });
    I.write(C.place(0),
            makeOptional(T, T.mkOr(hasValue(T, Common), T.mkNot(IsNone)),
                         deviceOfIndex(T, Index)));
    return T.Absent;
  }
  case Effect::RequireDeviceType: {
    Term Wanted = C.value(C.Arguments.size() - 1);
    // The dense back ends of the CPU and of CUDA have their devices' numbers.
    if (!C.Arguments.back().Type.is(facts::TypeKind::DeviceType) &&
        Wanted != T.number(CpuType) && Wanted != T.number(CudaType))
      return T.Absent;
    requireAll(C,
               [&](const TensorParts &P) { return T.equal(P.Type, Wanted); });
    return T.Absent;
  }
  case Effect::RequireDense:
    requireAll(C, [&](const TensorParts &P) { return isDense(T, P); });
    return T.Absent;
  case Effect::AreOnCurrentDevice: {
    I.record(EventKind::Comparison, tensorsIn(I, C.Arguments));
    I.addOrigin(C.F->Name, nullptr, DeviceAccess::ReadsTorch);
    Term Current = I.torchDevice();
    return allTensors(I, C.Arguments, [&](const TensorParts &P) {
      return T.equal(P.Index, Current);
    });
  }
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis
