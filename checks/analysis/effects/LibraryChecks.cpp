// The libraries' own device checks.

#include "checks/analysis/effects/Effects.h"

namespace samedev::analysis {

/// `GLOG_FATAL`.
static constexpr int64_t FatalSeverity = 3;

/// Throws unless all the tensors have the property.
static void requireAll(LibraryCall &C,
                       llvm::function_ref<Term(const TensorParts &)> Property) {
  C.M.require(allTensors(C.R, C.Arguments, Property));
}

/// Records a check. Yields a condition that implies that the tensors share a
/// device, and that it is a GPU if `NeedsGpu` holds.
static Term areTogether(RunContext &R, llvm::ArrayRef<Operand> Arguments,
                        EventKind Kind, Term NeedsGpu, Site ArgumentsEnd = {},
                        std::string What = {}) {
  Terms &T = R.T;
  if (Event *E = R.Log.record(Kind, tensorsIn(R, Arguments), std::move(What)))
    E->ArgumentsEnd = ArgumentsEnd;
  Term Shared = R.M.fresh();
  return allTensors(R, Arguments, [&](const TensorParts &P) {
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

Term evalRequireSameGpu(LibraryCall &C) {
  Terms &T = C.T;
  size_t Last = C.Arguments.size() - 1;
  bool TakesList = C.type(Last).is(facts::TypeKind::List);
  // ATen compares the defined tensors in pairs, so a lone one may be anywhere.
  Term NeedsGpu = TakesList ? hasTwoDefined(T, C.value(Last)) : T.True;
  C.M.require(areTogether(C.R, C.Arguments, EventKind::ListCheck, NeedsGpu,
                          TakesList ? C.R.At.ArgumentsEnd : Site(), C.F->Name));
  return T.Absent;
}

static Term declaredCheck(LibraryCall &C) {
  Term Holds = areTogether(C.R, C.Arguments, EventKind::Comparison,
                           C.T.truth(C.F.Effect == Effect::SameGpu));
  if (C.Result.Type.is(facts::TypeKind::Bool))
    return Holds;
  C.M.require(Holds);
  return C.yield(C.M.fresh());
}

Term evalFailIfFatal(LibraryCall &C) {
  Terms &T = C.T;
  if (const Operand *Severity = C.argument(Trait::SeverityParameter))
    C.M.require(T.mkNot(T.equal(get(C.R, *Severity), T.number(FatalSeverity))));
  return C.M.fresh();
}

Term evalFailIfError(LibraryCall &C) {
  Terms &T = C.T;
  // Any other error code says nothing of devices, and would only add paths.
  if (C.value(0)->IsRelevant)
    C.M.require(T.equal(C.value(0), T.number(0)));
  else if (C.value(0) != T.number(0))
    C.M.mayThrow();
  return T.Absent;
}

Term evalSameDevice(LibraryCall &C) { return declaredCheck(C); }

Term evalSameGpu(LibraryCall &C) { return declaredCheck(C); }

Term evalRequireSameType(LibraryCall &C) {
  Term Shared = C.M.fresh();
  requireAll(C,
             [&](const TensorParts &P) { return C.T.equal(P.Type, Shared); });
  return C.T.Absent;
}

Term evalRequireCommonDevice(LibraryCall &C) {
  Terms &T = C.T;
  C.R.Log.record(EventKind::Comparison, tensorsIn(C.R, C.Arguments));
  Term Common = C.value(0);
  Term Index = T.ite(hasValue(T, Common), T.member(valueOf(T, Common), "index"),
                     C.M.fresh());
  Term IsNone = allTensors(C.R, C.Arguments,
                           [&](const TensorParts &) { return T.False; });
  requireAll(C, [&](const TensorParts &P) { return T.equal(P.Index, Index); });
  C.M.write(C.place(0),
            makeOptional(T, T.mkOr(hasValue(T, Common), T.mkNot(IsNone)),
                         deviceOfIndex(T, Index)));
  return T.Absent;
}

Term evalRequireDeviceType(LibraryCall &C) {
  Terms &T = C.T;
  Term Wanted = C.value(C.Arguments.size() - 1);
  // The dense back ends of the CPU and of CUDA have their devices' numbers.
  if (!C.Arguments.back().Type.is(facts::TypeKind::DeviceType) &&
      Wanted != T.number(CpuType) && Wanted != T.number(CudaType))
    return T.Absent;
  requireAll(C, [&](const TensorParts &P) { return T.equal(P.Type, Wanted); });
  return T.Absent;
}

Term evalRequireDense(LibraryCall &C) {
  requireAll(C, [&](const TensorParts &P) { return isDense(C.T, P); });
  return C.T.Absent;
}

Term evalAreOnCurrentDevice(LibraryCall &C) {
  C.R.Log.record(EventKind::Comparison, tensorsIn(C.R, C.Arguments));
  C.R.Origins.add(C.F->Name, nullptr, DeviceAccess::ReadsTorch);
  Term Current = C.R.Devices.currentInTorch();
  return allTensors(C.R, C.Arguments, [&](const TensorParts &P) {
    return C.T.equal(P.Index, Current);
  });
}

} // namespace samedev::analysis
