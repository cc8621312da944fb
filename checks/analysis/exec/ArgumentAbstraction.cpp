#include "checks/analysis/exec/ArgumentAbstraction.h"
#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;

static Term blank(Terms &T) { return T.symbol(Role::None, "blank"); }

/// Whether something is noted of its memory, which a copy would lack.
static bool hasNotes(Interpreter &I, Term Tensor) {
  return !I.attachedTo(Tensor)->IsInert ||
         I.read(I.flag(PinnedFlag, partsOf(I.T, Tensor).Storage)) != I.T.False;
}

static Term outlineOfTensor(Interpreter &I, Term Value) {
  Terms &T = I.T;
  Term Index = partOf(T, Value, &TensorParts::Index);
  if (Value->is(TermKind::Symbol) || Index->is(TermKind::Choice) ||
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

Term outlineOf(Interpreter &I, Term Value, TypeRef Type) {
  if (Type.is(TypeKind::Tensor))
    return outlineOfTensor(I, Value);
  return Type.isArithmetic() && Value->IsInert && !Value->IsAboutDevices &&
                 !Value->HasSources
             ? blank(I.T)
             : Value;
}

static bool isBlankTensor(Terms &T, Term Outline) {
  return Outline->is(TermKind::Tensor) &&
         partsOf(T, Outline).Identity == blank(T);
}

bool isSelfContained(Terms &T, Term Outline) {
  if (!isBlankTensor(T, Outline))
    return Outline == blank(T) || Outline->is(Role::Argument);
  TensorParts Parts = partsOf(T, Outline);
  bool IsKnown = true;
  for (Term Part : {Parts.Type, Parts.Index})
    walk(Part, [&](Term A) {
      IsKnown &=
          !A->is(Role::Fresh) && !A->is(Role::Lost) && !A->is(Role::Pick);
      return IsKnown;
    });
  return IsKnown;
}

static Term anyTensorLike(Interpreter &I, TensorParts Parts) {
  Term Blank = blank(I.T);
  Parts.Identity = I.fresh();
  if (Parts.Storage == Blank)
    Parts.Storage = Parts.Identity;
  for (Term *Part : {&Parts.IsDefined, &Parts.IsPinned, &Parts.IsMadeDense})
    if (*Part == Blank)
      *Part = I.freshCondition();
  return makeTensor(I.T, Parts);
}

Term anyLike(Interpreter &I, Term Outline) {
  if (isBlankTensor(I.T, Outline))
    return anyTensorLike(I, partsOf(I.T, Outline));
  return Outline == blank(I.T) ? I.fresh() : Outline;
}

OutlinedCall::OutlinedCall(Interpreter &I, const Callee &F,
                           llvm::ArrayRef<Term> Values)
    : I(I), F(F), Given(Values), Outlines(Values) {
  // A copy cannot stand for what the callee may change under another name.
  bool MayAlias =
      F->IsLambda || llvm::any_of(F->Parameters, [](const facts::Parameter &P) {
        return P.IsWritable;
      });
  for (auto [Position, Outline] : llvm::enumerate(Outlines)) {
    bool IsReference = F->Parameters[Position].IsReference;
    if (IsReference && MayAlias)
      continue;
    Term Held = IsReference ? I.read(Outline) : Outline;
    TypeRef Type = F.parameterType(Position);
    // What the callee notes of a tensor's memory must reach the caller.
    if (Type.is(TypeKind::Tensor) &&
        partOf(I.T, Held, &TensorParts::Storage)->is(TermKind::Choice))
      continue;
    if (Term Blanked = outlineOf(I, Held, Type); Blanked != Held)
      Outline = Blanked;
  }
}

bool OutlinedCall::blanksTensors() const {
  return llvm::any_of(Outlines,
                      [&](Term Each) { return isBlankTensor(I.T, Each); });
}

llvm::SmallVector<Term> OutlinedCall::values() {
  llvm::SmallVector<Term> Values(Given);
  for (auto [Parameter, Value, Outline] :
       llvm::zip_equal(F->Parameters, Values, Outlines)) {
    if (Outline == Value)
      continue;
    Term Any = nullptr;
    if (isBlankTensor(I.T, Outline)) {
      TensorParts Parts = partsOf(I.T, Outline);
      Parts.Storage = partOf(I.T, Parameter.IsReference ? I.read(Value) : Value,
                             &TensorParts::Storage);
      Any = anyTensorLike(I, Parts);
    } else {
      Any = I.fresh();
    }
    Value = Parameter.IsReference ? I.box(Any) : Any;
  }
  return Values;
}

} // namespace samedev::analysis
