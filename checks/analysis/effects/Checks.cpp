// The libraries' own device checks, and samedev's.

#include "checks/analysis/Reach.h"
#include "checks/analysis/effects/LibraryCall.h"

namespace samedev::analysis {

using model::Effect;

/// `GLOG_FATAL`.
static constexpr int64_t FatalSeverity = 3;

/// Throws unless all the tensors have the property.
static void requireAll(LibraryCall &C,
                       llvm::function_ref<Term(const TensorParts &)> Property) {
  C.I.require(allTensors(C.I, C.Arguments, Property));
}

static Term requireSameDevice(LibraryCall &C, EventKind Kind) {
  Terms &T = C.T;
  llvm::SmallVector<Buffer> Tensors = tensorsIn(C.I, C.Arguments);
  bool TakesList = C.type(C.Arguments.size() - 1).is(facts::TypeKind::List);
  if (Event *E = C.I.record(Kind, Tensors, C.F->Name);
      E && (TakesList || Kind == EventKind::PackCheck))
    E->ArgumentsEnd = C.argumentsEnd();

  // ATen compares the tensors pair by pair, so a lone one may be anywhere.
  Term Shared = C.I.fresh();
  Term Size =
      TakesList ? T.sizeOf(C.value(C.Arguments.size() - 1)) : T.number(2);
  Term NeedsGpu =
      Kind == EventKind::ListCheck ? T.less(T.number(1), Size) : T.False;
  requireAll(C, [&](const TensorParts &P) {
    return T.both(T.equal(P.Index, Shared),
                  T.implies(NeedsGpu, isGpu(T, P.Index)));
  });
  return T.Absent;
}

static void setFlags(LibraryCall &C, llvm::StringRef Name) {
  Terms &T = C.T;
  for (const Buffer &B : tensorsIn(C.I, C.Arguments)) {
    Term Storage = partsOf(T, B.Tensor).Storage;
    if (isOneUnknownElement(Storage))
      continue;
    Term Place = C.I.flag(Name, signatureOf(T, Storage));
    // What is known of an arbitrary element is known of them all.
    bool IsArbitrary = Storage != signatureOf(T, Storage);
    C.I.write(Place, IsArbitrary
                         ? T.True
                         : T.either(T.toCondition(C.I.read(Place)), B.When));
  }
}

static void declare(LibraryCall &C, llvm::StringRef What) {
  C.I.record(EventKind::Declaration, tensorsIn(C.I, C.Arguments), What.str());
  setFlags(C, NamedFlag);
}

Term checkEffect(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  switch (C.F.Effect) {
  case Effect::FailIfFatal:
    if (const Operand *Severity = C.named("severity"))
      I.require(T.negation(T.equal(I.get(*Severity), T.number(FatalSeverity))));
    return I.fresh();
  case Effect::RequireSameGpu:
    return requireSameDevice(C, EventKind::ListCheck);
  case Effect::RequireSameType: {
    Term Shared = I.fresh();
    requireAll(C,
               [&](const TensorParts &P) { return T.equal(P.Type, Shared); });
    return T.Absent;
  }
  case Effect::RequireWrappedTogether: {
    llvm::SmallVector<Buffer> Wrapped = memoryIn(I, C.Arguments.front());
    I.record(EventKind::Comparison, Wrapped);
    Term Shared = I.fresh();
    for (const Buffer &B : Wrapped)
      I.require(T.implies(B.When, T.equal(B.Device, Shared)));
    return C.value(0);
  }
  case Effect::RequireCommonDevice: {
    I.record(EventKind::Comparison, tensorsIn(I, C.Arguments));
    Term Common = C.value(0);
    Term Index = T.choice(hasValue(T, Common),
                          T.member(valueOf(T, Common), "index"), I.fresh());
    Term IsNone = allTensors(I, C.Arguments,
                             [&](const TensorParts &) { return T.False; });
    requireAll(C,
               [&](const TensorParts &P) { return T.equal(P.Index, Index); });
    I.write(
        C.place(0),
        makeOptional(T, T.either(hasValue(T, Common), T.negation(IsNone)),
                     makeDevice(T,
                                T.choice(isGpu(T, Index), T.number(CudaType),
                                         T.number(CpuType)),
                                Index)));
    return T.Absent;
  }
  case Effect::RequireDeviceType: {
    Term Wanted = C.value(C.Arguments.size() - 1);
    requireAll(C,
               [&](const TensorParts &P) { return T.equal(P.Type, Wanted); });
    return T.Absent;
  }
  case Effect::AreOnCurrentDevice: {
    I.record(EventKind::Comparison, tensorsIn(I, C.Arguments));
    Term Current = I.currentDevice();
    return allTensors(I, C.Arguments, [&](const TensorParts &P) {
      return T.equal(P.Index, Current);
    });
  }
  case Effect::PackCheck:
    requireSameDevice(C, EventKind::PackCheck);
    I.write(I.flag(AnyPackCheckFlag), T.True);
    setFlags(C, NamedFlag);
    return T.Absent;
  case Effect::DeclareHost:
    requireAll(C, [&](const TensorParts &P) {
      return T.equal(P.Type, T.number(CpuType));
    });
    declare(C, "on the host");
    return T.Absent;
  case Effect::DeclareAnyDevice:
    declare(C, "on any device");
    setFlags(C, AnyDeviceFlag);
    return T.Absent;
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis
