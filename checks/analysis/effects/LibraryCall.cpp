#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/effects/Effects.h"
#include "checks/analysis/pointers/HostMemory.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;

const Operand *LibraryCall::argument(Trait Parameter) const {
  for (auto [Declared, Argument] : llvm::zip(F->Parameters, Arguments))
    if (model::hasTrait(Declared.Name, Parameter))
      return &Argument;
  return nullptr;
}

Term LibraryCall::yieldPlace(Term Place) {
  return Result.IsPlace || has(Trait::YieldsPointer)
             ? Place
             : load(R, Place, Result.Type);
}

Term LibraryCall::produce(size_t Output, Term Value) {
  if (Output >= Arguments.size() || !isWritable(Output) ||
      (Output == 0 && F->HasObject))
    return yield(Value);
  M.write(Arguments[Output].Value, Value);
  return T.number(0);
}

static bool isTensorLibrary(const LibraryCall &C) {
  return has(C.F.Effect,
             model::Property::IsAten | model::Property::UsesDevices);
}

/// Records what matters of a call whatever its effect.
static void observe(LibraryCall &C) {
  if (C.Result.Type.is(TypeKind::Options) &&
      C.Result.Type.has(Trait::Deprecated) &&
      (C.Arguments.empty() || !(C.type(0) == C.Result.Type)))
    C.R.Log.record(EventKind::Deprecated, {}, C.F->Name);
  for (const Operand &A : C.Arguments)
    if (A.Type.is(TypeKind::Pointer) && !A.IsPlace && !A.Value->IsPointerFree &&
        model::hasTrait(C.F->Name, Trait::HostAlgorithm))
      recordHostAccess(C.R, A.Value);
  // ATen reads a list of sizes or of values on the host.
  if (C.Result.Type.holdsTensors() && isTensorLibrary(C))
    for (const Operand &A : C.Arguments)
      if (A.Type.is(TypeKind::List) && A.Type.isPlain())
        recordHostAccess(C.R, peek(C.R, A));
}

/// Whether an argument of a call that is only guessed at may be a data pointer.
static bool mayBeData(LibraryCall &C, const Operand &A) {
  // An ATen op stores an address that it is given as a number.
  if (isTensorLibrary(C) && C.Result.Type.holdsTensors() &&
      !A.Type.is(TypeKind::Pointer))
    return false;
  return !A.Type.is(TypeKind::Tensor) && !A.Type.part().is(TypeKind::Tensor) &&
         (A.Type.is(TypeKind::Pointer) || !peek(C.R, A)->IsPointerFree) &&
         !A.Type.part().has(Trait::TensorHandle);
}

/// A function that only a glob knows may launch work on a stream or a data
/// pointer.
static void doubtGuess(LibraryCall &C) {
  RunContext &R = C.R;
  if (!clearsCall(C.F.Effect))
    return;
  // A prefix, unlike a namespace, may be that of another library altogether.
  bool IsPrefix =
      C.F.Effect == Effect::Plain && model::unqualified(C.F->Name) == C.F->Name;
  llvm::SmallVector<Operand> Given;
  llvm::copy_if(C.Arguments, std::back_inserter(Given),
                [&](const Operand &A) { return IsPrefix || mayBeData(C, A); });
  bool HasStream = streamArgument(C) != nullptr;
  if ((!HasStream && Given.empty()) || !C.isGuess())
    return;
  llvm::SmallVector<Buffer> Buffers = memoryIn(R, Given);
  if (IsPrefix)
    llvm::append_range(Buffers, tensorsIn(R, Given));
  bool Stands = HasStream || hasUnknownMemory(R, Given);
  if (Stands || !Buffers.empty())
    if (Event *E = R.Log.record(EventKind::Doubt, Buffers,
                                "what '" + C.F->Name + "' does is not known"))
      E->IsUnconditional = Stands;
}

Term callLibrary(RunContext &R, const LinkedFunction &F,
                 llvm::ArrayRef<Operand> Arguments, const Operand &Result) {
  LibraryCall C(R, F, Arguments, Result);
  observe(C);
  doubtGuess(C);
  if (has(F.Effect, model::Property::MayThrow))
    R.M.mayThrow();
  switch (F.Effect) {
#define EFFECT(Name, Properties)                                               \
  case Effect::Name:                                                           \
    return eval##Name(C);
#include "checks/model/Effects.def"
  }
  llvm_unreachable("unknown effect");
}

} // namespace samedev::analysis
