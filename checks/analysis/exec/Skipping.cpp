#include "checks/analysis/exec/Skipping.h"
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
                    T.symbol(role::Pure, "changed", {A, Change}), 0, A->Name);
    return A->is(TermClass::Aggregate) || (A->is(TermKind::Ite) && !A->IsScalar)
               ? nullptr
               : A;
  });
}

/// A null pointer looks like a number, so only its type tells that it stays.
static Term withPointersOf(Terms &T, Term Old, Term New, TypeRef Type) {
  if (!Type.holdsPointers())
    return New;
  if (!Type.is(facts::TypeKind::Record))
    return Type.is(facts::TypeKind::Pointer) ||
                   Type.part().is(facts::TypeKind::Pointer)
               ? Old
               : New;
  for (size_t N = 0; N != Type->Parts.size(); ++N)
    if (const llvm::StringRef Name = Type.partName(N);
        Type.part(N).holdsPointers())
      New = T.withMember(New, Name,
                         withPointersOf(T, T.member(Old, Name),
                                        T.member(New, Name), Type.part(N)));
  return New;
}

Term skipArithmetic(RunContext &R, const LinkedFunction &F,
                    llvm::ArrayRef<Term> Values) {
  Terms &T = R.T;
  PurityAnalysis::Traits Body = R.Purity.of(F);
  TypeRef Returned(*F.File, F->Result);
  if (!Body.IsPure || Body.LoopDepth == 0)
    return nullptr;
  bool KeepsPointers = !Body.MovesPointers && Returned.isPlain();

  llvm::SmallVector<Term> Inputs;
  llvm::SmallVector<std::pair<Term, TypeRef>> Outputs;
  bool IsFunction = true;
  bool LosesPointers = false;
  for (auto [Position, Value] : llvm::enumerate(Values)) {
    const facts::Parameter &Parameter = F->Parameters[Position];
    TypeRef Type = F.parameterType(Position);
    Term Place = Value->is(TermKind::Element) && !Parameter.IsReference
                     ? Value->operand(0)
                     : Value;
    bool IsPlace = Place->isPlace();
    Term Held = IsPlace ? R.M.read(Place) : Value;
    if (Parameter.IsWritable && IsPlace)
      Outputs.emplace_back(Place, Parameter.IsReference ? Type : Type.part());
    // Numbers may be devices' indices, or addresses.
    bool IsNumbers = IsPlace && Type.is(facts::TypeKind::Pointer)
                         ? Type.part().isPlain()
                         : Type.isPlain();
    if (IsNumbers &&
        (!Held->IsPointerFree || (Held->HasIdentity && Held->IsRelevant)))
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
        R.M.storeWeakly(Value, R.M.fresh(role::UnknownPointer));
    for (Term Place : llvm::make_first_range(Outputs))
      R.M.write(Place, R.M.fresh(role::UnknownPointer));
    return Returned.isPlain() ? R.M.fresh() : R.M.fresh(role::UnknownPointer);
  }
  R.M.mayThrow();
  // It can do nothing with a pointer but follow it.
  for (Term Input : Inputs)
    recordHostAccess(R, Input);

  for (auto [Place, Type] : Outputs) {
    Term Old = R.M.read(Place);
    Term New = Old->IsPointerFree ? R.M.freshFrom(Inputs)
                                  : withOtherNumbers(T, Old, R.M.fresh());
    R.M.write(Place, Old->is(TermKind::Record) && !Body.MovesPointers
                         ? withPointersOf(T, Old, New, Type)
                         : New);
  }
  if (Returned.is(facts::TypeKind::Void))
    return T.Absent;
  return IsFunction
             ? R.M.havocIfLarge(T.symbol(role::Pure, F->Name, Inputs, F.Index),
                                MaxNumberWeight)
             : R.M.freshFrom(Inputs);
}

Term skipHostCode(RunContext &R, const LinkedFunction &F,
                  llvm::ArrayRef<Term> Values) {
  Terms &T = R.T;
  if (F.UsesDevices || R.Purity.nesting(F) < 2)
    return nullptr;
  llvm::SmallVector<Operand> Arguments;
  for (auto [Position, Value] : llvm::enumerate(Values))
    Arguments.push_back({Value, F.parameterType(Position),
                         F->Parameters[Position].IsReference});
  // Numbers may be devices' indices.
  if (llvm::any_of(Arguments, [&](const Operand &A) {
        return peek(R, A)->IsPointerFree && peek(R, A)->HasIdentity &&
               peek(R, A)->IsRelevant;
      }))
    return nullptr;
  R.M.mayThrow();
  llvm::SmallVector<Term> Memory = {R.M.fresh(role::UnknownPointer)};
  for (const Buffer &B : memoryIn(R, Arguments)) {
    Memory.push_back(T.ite(B.When, T.make(TermKind::Data, B.Tensor), T.Absent));
    recordHostAccess(R, Memory.back());
  }
  // What it was given may be anywhere in what it leaves.
  auto Output = [&](TypeRef Type) {
    return Type.isPlain() ? R.M.fresh() : T.opaque(Memory);
  };
  for (auto [Parameter, A] : llvm::zip_equal(F->Parameters, Arguments))
    if (Parameter.IsWritable && A.Value->isPlace()) {
      TypeRef Type = A.IsPlace ? A.Type : A.Type.part();
      Term Place = !A.IsPlace && A.Value->is(TermKind::Element)
                       ? A.Value->operand(0)
                       : A.Value;
      R.M.write(Place, Type.holdsTensors()
                           ? withOtherNumbers(T, R.M.read(Place), R.M.fresh())
                           : Output(Type));
    }
  return Output({*F.File, F->Result});
}

} // namespace samedev::analysis
