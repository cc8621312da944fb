#include "checks/analysis/exec/ArgumentAbstraction.h"
#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/pointers/OpArguments.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;

static Term blank(Terms &T) { return T.symbol(role::Pure, "blank"); }

/// Whether something is noted of its memory, which a copy would lack.
static bool hasNotes(RunContext &R, Term Tensor) {
  return !R.M.weakContents(Tensor)->IsPointerFree ||
         R.M.read(R.M.flag(PinnedFlag, partsOf(R.T, Tensor).Storage)) !=
             R.T.False;
}

static Term abstractionOfTensor(RunContext &R, Term Value) {
  Terms &T = R.T;
  Term Index = partOf(T, Value, &TensorParts::Index);
  if (Value->is(TermKind::Symbol) || Index->is(TermKind::Ite) ||
      llvm::any_of(leaves(T.toNumber(Value)), [&](Term Leaf) {
        return Leaf->is(TermKind::Record) || hasNotes(R, Leaf);
      }))
    return Value;

  Term Blank = blank(T);
  auto IfKnown = [&](Term TensorParts::*Part) {
    Term Condition = partOf(T, Value, Part);
    return Condition->is(TermKind::Truth) ? Condition : Blank;
  };
  Term Storage = partOf(T, Value, &TensorParts::Storage);
  Term PlacedAt = partOf(T, Value, &TensorParts::PlacedAt);
  return makeTensor(T, {Blank, Storage->is(role::Argument) ? Storage : Blank,
                        partOf(T, Value, &TensorParts::Type), Index,
                        IfKnown(&TensorParts::IsDefined), T.True,
                        IfKnown(&TensorParts::IsPinned),
                        IfKnown(&TensorParts::IsMadeDense),
                        leaves(PlacedAt).front()});
}

Term abstractionOf(RunContext &R, Term Value, TypeRef Type) {
  if (Type.is(TypeKind::Tensor))
    return abstractionOfTensor(R, Value);
  return Type.isArithmetic() && Value->IsPointerFree && !Value->IsRelevant &&
                 !Value->HasSources
             ? blank(R.T)
             : Value;
}

static bool isBlankTensor(Terms &T, Term Abstraction) {
  return Abstraction->is(role::Tensor) &&
         partsOf(T, Abstraction).Identity == blank(T);
}

bool isSelfContained(Terms &T, Term Abstraction) {
  if (!isBlankTensor(T, Abstraction))
    return Abstraction == blank(T) || Abstraction->is(role::Argument);
  TensorParts Parts = partsOf(T, Abstraction);
  bool IsKnown = true;
  for (Term Part : {Parts.Type, Parts.Index})
    walk(Part, [&](Term A) {
      IsKnown &= !A->is(role::Unknown) && !A->is(role::UnknownPointer) &&
                 !A->is(role::Skolem);
      return IsKnown;
    });
  return IsKnown;
}

static Term concretizeTensor(RunContext &R, TensorParts Parts) {
  Term Blank = blank(R.T);
  Parts.Identity = R.M.fresh();
  if (Parts.Storage == Blank)
    Parts.Storage = Parts.Identity;
  for (Term *Part : {&Parts.IsDefined, &Parts.IsPinned, &Parts.IsMadeDense})
    if (*Part == Blank)
      *Part = R.M.freshCondition();
  return makeTensor(R.T, Parts);
}

Term concretize(RunContext &R, Term Abstraction) {
  if (isBlankTensor(R.T, Abstraction))
    return concretizeTensor(R, partsOf(R.T, Abstraction));
  return Abstraction == blank(R.T) ? R.M.fresh() : Abstraction;
}

AbstractCall::AbstractCall(RunContext &R, const LinkedFunction &F,
                           llvm::ArrayRef<Term> Values)
    : R(R), F(F), Given(Values), Abstractions(Values) {
  // A copy cannot stand for what the callee may change under another name.
  bool MayAlias =
      F->IsLambda || llvm::any_of(F->Parameters, [](const facts::Parameter &P) {
        return P.IsWritable;
      });
  for (auto [Position, Abstraction] : llvm::enumerate(Abstractions)) {
    bool IsReference = F->Parameters[Position].IsReference;
    if (IsReference && MayAlias)
      continue;
    Term Held = IsReference ? R.M.read(Abstraction) : Abstraction;
    TypeRef Type = F.parameterType(Position);
    // What the callee notes of a tensor's memory must reach the caller.
    if (Type.is(TypeKind::Tensor) &&
        partOf(R.T, Held, &TensorParts::Storage)->is(TermKind::Ite))
      continue;
    if (Term Blanked = abstractionOf(R, Held, Type); Blanked != Held)
      Abstraction = Blanked;
  }
}

bool AbstractCall::blanksTensors() const {
  return llvm::any_of(Abstractions,
                      [&](Term Each) { return isBlankTensor(R.T, Each); });
}

llvm::SmallVector<Term> AbstractCall::values() {
  llvm::SmallVector<Term> Values(Given);
  for (auto [Parameter, Value, Abstraction] :
       llvm::zip_equal(F->Parameters, Values, Abstractions)) {
    if (Abstraction == Value)
      continue;
    Term Any = nullptr;
    if (isBlankTensor(R.T, Abstraction)) {
      TensorParts Parts = partsOf(R.T, Abstraction);
      Parts.Storage =
          partOf(R.T, Parameter.IsReference ? R.M.read(Value) : Value,
                 &TensorParts::Storage);
      Any = concretizeTensor(R, Parts);
    } else {
      Any = R.M.fresh();
    }
    Value = Parameter.IsReference ? R.M.box(Any) : Any;
  }
  return Values;
}

} // namespace samedev::analysis
