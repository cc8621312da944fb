// Skips a call that only loops over numbers, and makes its outputs unknown.

#include "checks/analysis/exec/Interpreter.h"
#include "checks/analysis/pointers/HostMemory.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

/// Where pointers are moved in deeper loops than this, they are given up as
/// lost.
static constexpr unsigned MaxPointerLoopDepth = 3;

/// The value with its plain numbers changed, and its pointers as they were.
static Term withOtherNumbers(Terms &T, Term Value, Term Change) {
  return T.rewrite(Value, [&](Term A) -> Term {
    if (A->is(TermKind::Member) && !A->HasIdentity)
      return T.make(TermKind::Member,
                    T.symbol(Role::Pure, "changed", {A, Change}), 0, A->Name);
    bool HasParts = A->Kind >= TermKind::Record && A->Kind <= TermKind::Lambda;
    return HasParts || (A->is(TermKind::Ite) && !A->IsScalar) ? nullptr : A;
  });
}

/// The result of a call that only loops over numbers, or null for any other.
Term Interpreter::skip(const LinkedFunction &F, llvm::ArrayRef<Term> Values) {
  PurityAnalysis::Traits Body = Purity.of(F);
  TypeRef Returned(*F.File, F->Result);
  if (!Body.IsPure || Body.LoopDepth == 0)
    return nullptr;
  bool KeepsPointers = !Body.MovesPointers && Returned.isPlain();

  llvm::SmallVector<Term> Inputs;
  llvm::SmallVector<Term> Outputs;
  bool IsFunction = true;
  bool LosesPointers = false;
  for (auto [Position, Value] : llvm::enumerate(Values)) {
    const facts::Parameter &Parameter = F->Parameters[Position];
    TypeRef Type = F.parameterType(Position);
    Term Place = Value->is(TermKind::Element) && !Parameter.IsReference
                     ? Value->operand(0)
                     : Value;
    bool IsPlace = Place->Kind >= TermKind::Cell;
    Term Held = IsPlace ? read(Place) : Value;
    if (Parameter.IsWritable && IsPlace)
      Outputs.push_back(Place);
    // Numbers may be devices' indices, or addresses.
    bool IsNumbers = IsPlace && Type.is(facts::TypeKind::Pointer)
                         ? Type.part().isPlain()
                         : Type.isPlain();
    if (IsNumbers &&
        (!Held->IsPointerFree || (Held->HasIdentity && Held->IsAboutDevices)))
      return nullptr;
    LosesPointers |= !Held->IsPointerFree && !KeepsPointers;
    IsFunction &= Held->IsPointerFree && !Parameter.IsWritable;
    Inputs.push_back(Held);
  }
  if (LosesPointers) {
    if (Body.LoopDepth <= MaxPointerLoopDepth)
      return nullptr;
    for (auto [Parameter, Value] : llvm::zip_equal(F->Parameters, Values))
      if (Parameter.IsWritable && Value->is(TermKind::Data))
        storeWeakly(Value, fresh(Role::UnknownPointer));
    for (Term Place : Outputs)
      write(Place, fresh(Role::UnknownPointer));
    return Returned.isPlain() ? fresh() : fresh(Role::UnknownPointer);
  }
  mayThrow();
  // It can do nothing with a pointer but follow it.
  for (Term Input : Inputs)
    recordHostAccess(*this, Input);

  for (Term Place : Outputs)
    write(Place, read(Place)->IsPointerFree
                     ? freshFrom(Inputs)
                     : withOtherNumbers(T, read(Place), fresh()));
  if (Returned.is(facts::TypeKind::Void))
    return T.Absent;
  return IsFunction
             ? havocIfLarge(T.symbol(Role::Pure, F->Name, Inputs, F.Index),
                            MaxNumberWeight)
             : freshFrom(Inputs);
}

/// The result of a call that computes at length on the host, in an op that has
/// no launch to give its pointers to. Null for any other.
Term Interpreter::skipHostCode(const LinkedFunction &F,
                               llvm::ArrayRef<Term> Values) {
  if (!IsHostOnly || F.UsesDevices || Purity.nesting(F) < 2)
    return nullptr;
  llvm::SmallVector<Operand> Arguments;
  for (auto [Position, Value] : llvm::enumerate(Values))
    Arguments.push_back({Value, F.parameterType(Position),
                         F->Parameters[Position].IsReference});
  // Numbers may be devices' indices.
  if (llvm::any_of(Arguments, [&](const Operand &A) {
        return peek(A)->IsPointerFree && peek(A)->HasIdentity &&
               peek(A)->IsAboutDevices;
      }))
    return nullptr;
  mayThrow();
  llvm::SmallVector<Term> Memory = {fresh(Role::UnknownPointer)};
  for (const Buffer &B : memoryIn(*this, Arguments)) {
    Memory.push_back(T.ite(B.When, T.make(TermKind::Data, B.Tensor), T.Absent));
    recordHostAccess(*this, Memory.back());
  }
  // What it was given may be anywhere in what it leaves.
  auto Output = [&](TypeRef Type) {
    return Type.isPlain() ? fresh() : T.opaque(Memory);
  };
  for (auto [Parameter, A] : llvm::zip_equal(F->Parameters, Arguments))
    if (Parameter.IsWritable && A.Value->Kind >= TermKind::Cell) {
      TypeRef Type = A.IsPlace ? A.Type : A.Type.part();
      Term Place = !A.IsPlace && A.Value->is(TermKind::Element)
                       ? A.Value->operand(0)
                       : A.Value;
      write(Place, Type.holdsTensors()
                       ? withOtherNumbers(T, read(Place), fresh())
                       : Output(Type));
    }
  return Output({*F.File, F->Result});
}

} // namespace samedev::analysis
