#include "checks/analysis/exec/ArgumentAbstraction.h"
#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;

static Term blank(Terms &T) { return T.symbol(Role::None, "blank"); }

/// Whether something is noted of its memory, which a copy would lack.
static bool hasNotes(Interpreter &I, Term Tensor) {
  return !I.weakContents(Tensor)->IsPointerFree ||
         I.read(I.flag(PinnedFlag, partsOf(I.T, Tensor).Storage)) != I.T.False;
}

static Term abstractionOfTensor(Interpreter &I, Term Value) {
  Terms &T = I.T;
  Term Index = partOf(T, Value, &TensorParts::Index);
  if (Value->is(TermKind::Symbol) || Index->is(TermKind::Ite) ||
      llvm::any_of(leaves(T.toNumber(Value)), [&](Term Leaf) {
        return Leaf->is(TermKind::Record) || hasNotes(I, Leaf);
      }))
    return Value;

  Term Blank = blank(T);
  auto IfKnown = [&](Term TensorParts::*Part) {
    Term Condition = partOf(T, Value, Part);
    return Condition->is(TermKind::Truth) ? Condition : Blank;
  };
  Term Storage = partOf(T, Value, &TensorParts::Storage);
  Term PlacedAt = partOf(T, Value, &TensorParts::PlacedAt);
  return makeTensor(T, {Blank, Storage->is(Role::Argument) ? Storage : Blank,
                        partOf(T, Value, &TensorParts::Type), Index,
                        IfKnown(&TensorParts::IsDefined), T.True,
                        IfKnown(&TensorParts::IsPinned),
                        IfKnown(&TensorParts::IsMadeDense),
                        leaves(PlacedAt).front()});
}

Term abstractionOf(Interpreter &I, Term Value, TypeRef Type) {
  if (Type.is(TypeKind::Tensor))
    return abstractionOfTensor(I, Value);
  return Type.isArithmetic() && Value->IsPointerFree &&
                 !Value->IsAboutDevices && !Value->HasSources
             ? blank(I.T)
             : Value;
}

static bool isBlankTensor(Terms &T, Term Abstraction) {
  return Abstraction->is(TermKind::Tensor) &&
         partsOf(T, Abstraction).Identity == blank(T);
}

bool isSelfContained(Terms &T, Term Abstraction) {
  if (!isBlankTensor(T, Abstraction))
    return Abstraction == blank(T) || Abstraction->is(Role::Argument);
  TensorParts Parts = partsOf(T, Abstraction);
  bool IsKnown = true;
  for (Term Part : {Parts.Type, Parts.Index})
    walk(Part, [&](Term A) {
      IsKnown &= !A->is(Role::Unknown) && !A->is(Role::UnknownPointer) &&
                 !A->is(Role::Skolem);
      return IsKnown;
    });
  return IsKnown;
}

static Term concretizeTensor(Interpreter &I, TensorParts Parts) {
  Term Blank = blank(I.T);
  Parts.Identity = I.fresh();
  if (Parts.Storage == Blank)
    Parts.Storage = Parts.Identity;
  for (Term *Part : {&Parts.IsDefined, &Parts.IsPinned, &Parts.IsMadeDense})
    if (*Part == Blank)
      *Part = I.freshCondition();
  return makeTensor(I.T, Parts);
}

Term concretize(Interpreter &I, Term Abstraction) {
  if (isBlankTensor(I.T, Abstraction))
    return concretizeTensor(I, partsOf(I.T, Abstraction));
  return Abstraction == blank(I.T) ? I.fresh() : Abstraction;
}

AbstractCall::AbstractCall(Interpreter &I, const LinkedFunction &F,
                           llvm::ArrayRef<Term> Values)
    : I(I), F(F), Given(Values), Abstractions(Values) {
  // A copy cannot stand for what the callee may change under another name.
  bool MayAlias =
      F->IsLambda || llvm::any_of(F->Parameters, [](const facts::Parameter &P) {
        return P.IsWritable;
      });
  for (auto [Position, Abstraction] : llvm::enumerate(Abstractions)) {
    bool IsReference = F->Parameters[Position].IsReference;
    if (IsReference && MayAlias)
      continue;
    Term Held = IsReference ? I.read(Abstraction) : Abstraction;
    TypeRef Type = F.parameterType(Position);
    // What the callee notes of a tensor's memory must reach the caller.
    if (Type.is(TypeKind::Tensor) &&
        partOf(I.T, Held, &TensorParts::Storage)->is(TermKind::Ite))
      continue;
    if (Term Blanked = abstractionOf(I, Held, Type); Blanked != Held)
      Abstraction = Blanked;
  }
}

bool AbstractCall::blanksTensors() const {
  return llvm::any_of(Abstractions,
                      [&](Term Each) { return isBlankTensor(I.T, Each); });
}

llvm::SmallVector<Term> AbstractCall::values() {
  llvm::SmallVector<Term> Values(Given);
  for (auto [Parameter, Value, Abstraction] :
       llvm::zip_equal(F->Parameters, Values, Abstractions)) {
    if (Abstraction == Value)
      continue;
    Term Any = nullptr;
    if (isBlankTensor(I.T, Abstraction)) {
      TensorParts Parts = partsOf(I.T, Abstraction);
      Parts.Storage = partOf(I.T, Parameter.IsReference ? I.read(Value) : Value,
                             &TensorParts::Storage);
      Any = concretizeTensor(I, Parts);
    } else {
      Any = I.fresh();
    }
    Value = Parameter.IsReference ? I.box(Any) : Any;
  }
  return Values;
}

} // namespace samedev::analysis
