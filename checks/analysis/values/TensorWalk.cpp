#include "checks/analysis/values/TensorWalk.h"
#include "checks/analysis/state/Checkpoint.h"
#include "checks/analysis/values/DeviceValues.h"
#include "checks/analysis/values/Resizing.h"
#include "checks/analysis/values/Values.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace samedev::analysis {

using facts::TypeKind;
using model::Trait;

/// A longer list is treated as one of unknown length.
static constexpr int64_t MaxSpelledOut = 64;

static bool isShort(Term Size) {
  return Size->is(TermKind::Number) && Size->Number <= MaxSpelledOut;
}

static bool isDevice(TypeRef Type) {
  return Type.is(TypeKind::Device) ||
         (Type.is(TypeKind::Record) && Type.has(Trait::DLPackDevice));
}

static bool hasLoop(const facts::Node &N) {
  return N.Kind == facts::NodeKind::Loop || llvm::any_of(N.Operands, hasLoop);
}

namespace {

using TensorVisitor =
    llvm::function_ref<Term(Term When, Term Tensor, TypeRef Type)>;

struct TensorWalk {
  RunContext &R;
  Coverage Which;
  bool Quantify;
  TensorVisitor Visit;
  Terms &T = R.T;
  /// What the markers around the present value let pass.
  bool CpuScalarsPass = false;
  bool EmptyOnesPass = false;

  Term under(Term Condition, Term When, Term Value, TypeRef Type,
             unsigned Depth) {
    if (Condition == T.False)
      return T.True;
    return T.implies(Condition,
                     walk(T.mkAnd(When, Condition), Value, Type, Depth + 1));
  }

  Term visitIf(Term Condition, Term When, Term Tensor, TypeRef Type) {
    if (Condition == T.False)
      return T.True;
    return T.implies(Condition, Visit(T.mkAnd(When, Condition), Tensor, Type));
  }

  /// When the markers let the tensor pass.
  Term isExempt(const TensorParts &P) {
    Term Passes = T.False;
    if (CpuScalarsPass)
      Passes = T.mkAnd(T.equal(P.Type, T.number(CpuType)),
                       T.mkAnd(T.equal(rankOf(T, P.Identity), T.number(0)),
                               T.equal(numel(T, P.Identity), T.number(1))));
    if (EmptyOnesPass)
      Passes = T.mkOr(Passes, T.equal(numel(T, P.Identity), T.number(0)));
    return Passes;
  }

  /// When the walk leaves the tensor out.
  Term passes(Term Tensor) {
    bool IsMarked = CpuScalarsPass || EmptyOnesPass;
    if (Which == Coverage::Marked)
      return T.truth(!IsMarked);
    if (Which != Coverage::Compared || !IsMarked)
      return T.False;
    return T.toCondition(T.map(withPresentShape(R.M, Tensor), [&](Term Leaf) {
      return isExempt(partsOf(T, Leaf));
    }));
  }

  Term walkTensor(Term When, Term Value, TypeRef Type) {
    Term All = T.True;
    for (auto [Chosen, Leaf] : T.cases(Value)) {
      if (Leaf == T.Absent)
        continue;
      TensorParts P = partsOf(T, Leaf);
      Term Present =
          T.mkAnd(T.mkAnd(Chosen, P.IsDefined), T.mkNot(passes(Leaf)));
      All = T.mkAnd(All, visitIf(Present, When, Leaf, Type));
    }
    return All;
  }

  Term walkDevice(Term When, Term Value, TypeRef Type) {
    if (Which == Coverage::Marked)
      return T.True;
    Term Device = deviceFrom(R, Operand{Value, Type});
    Term All = T.True;
    for (auto [Chosen, Index] : T.cases(T.member(Device, "index"))) {
      Term Tensor = callerTensorOf(Index);
      TensorParts P = Tensor ? partsOf(T, Tensor)
                             : hostTensor(T, T.symbol(role::Pure, "a device"));
      P.Type = T.member(Device, "type");
      P.Index = Index;
      All = T.mkAnd(All, visitIf(Chosen, When, makeTensor(T, P), Type));
    }
    return All;
  }

  Term walkList(Term When, Term Value, TypeRef Type, unsigned Depth) {
    Term Size = T.sizeOf(Value);
    bool IsMap = Type.is(TypeKind::Map);
    llvm::SmallVector<Term> Sizes = leaves(Size);
    if (!IsMap && llvm::all_of(Sizes, isShort)) {
      Term All = T.True;
      for (int64_t N = 0; T.less(T.number(N), Size) != T.False; ++N)
        All = T.mkAnd(All,
                      under(T.less(T.number(N), Size), When,
                            T.element(Value, T.number(N)), Type.part(), Depth));
      return All;
    }
    Term Index = Quantify ? T.variable() : R.M.fresh(role::Skolem);
    Term Body =
        under(IsMap && !isByPosition(Value) ? T.True : T.within(Index, Size),
              When, T.element(Value, Index), Type.part(), Depth);
    return Body == T.True ? Body : T.make(TermKind::ForAll, {Index, Body});
  }

  Term walkAlternatives(Term When, Term Value, TypeRef Type, unsigned Depth) {
    Term All = T.True;
    for (size_t N = 0; N != Type->Parts.size(); ++N)
      if (Type.part(N).holdsTensors())
        All = T.mkAnd(All, under(holdsAlternative(T, Value, N), When,
                                 T.member(Value, Type.partName(N)),
                                 Type.part(N), Depth));
    return All;
  }

  Term walkMarked(Term When, Term Value, TypeRef Type, unsigned Depth) {
    llvm::SaveAndRestore Scalars(
        CpuScalarsPass, CpuScalarsPass || Type.has(Trait::MarksCpuScalar));
    llvm::SaveAndRestore Empties(EmptyOnesPass,
                                 EmptyOnesPass || Type.has(Trait::MarksEmpty));
    return walk(When, R.M.read(Value), Type.part(), Depth);
  }

  /// Runs the class's trait. The value may be absent, or stand for any element,
  /// so the run leaves no mark on the op's state.
  Term walkCheckedParts(Term When, Term Value, TypeRef Type, unsigned Depth) {
    TypeRef Returned(Type.file(), Type->Checked->Result);
    if (!Type->Checked->Function)
      return walk(When, Value, Returned, Depth);
    const LinkedFunction &Parts =
        R.P.function(Type.file(), *Type->Checked->Function);
    // What a loop collects is not followed element by element.
    if (hasLoop(Parts->Body))
      R.Log.record(EventKind::Approximation, {}, whyUnknown(Type));
    Term Place = R.M.box(Value);
    Checkpoint Before(R);
    size_t Events = R.Log.size();
    Term Result = R.Exec.call(Parts, Operand{Place, Type, true},
                              {T.Absent, Returned, Type->Checked->IsPlace});
    bool IsSeen = R.M.isLive() && Parts.is(facts::FunctionKind::Defined) &&
                  !R.Log.hasSince(Events, EventKind::Doubt);
    State Afterwards = R.M.Now;
    Before.rollBack();
    if (!IsSeen)
      return unknownParts(Type);
    // The result may point to what the trait has made.
    llvm::SaveAndRestore Walking(R.M.Now, std::move(Afterwards));
    return walk(When,
                Type->Checked->IsPlace ? load(R, Result, Returned) : Result,
                Returned, Depth + 1);
  }

  static std::string whyUnknown(TypeRef Type) {
    return "it is not known which tensors of '" + Type->Name +
           "' the check covers";
  }

  Term unknownParts(TypeRef Type) {
    R.Log.doubt(whyUnknown(Type));
    return T.True;
  }

  /// A type that holds itself always ends here, so only a finding is in doubt.
  Term tooDeep() {
    R.Log.record(EventKind::Approximation, {},
                 "a checked value nests too deeply");
    return T.True;
  }

  Term walkFields(Term When, Term Value, TypeRef Type, unsigned Depth) {
    // A class without a trait passes for a list or an optional, and its methods
    // may leave out any of its tensors.
    if (Which != Coverage::Held && !Type.is(TypeKind::Tuple) &&
        !Type.has(Trait::CheckedWhole))
      return unknownParts(Type);
    bool IsTied =
        Type.is(TypeKind::Tuple) && T.member(Value, TiedField) == T.True;
    Term All = T.True;
    for (size_t N = 0; N != Type->Parts.size(); ++N) {
      Term Part = T.member(Value, Type.partName(N));

      if (Type.is(TypeKind::Record) && Which != Coverage::Held &&
          !Type.part(N).is(TypeKind::Tensor))
        continue;
      All = T.mkAnd(All, walk(When, IsTied ? load(R, Part, Type.part(N)) : Part,
                              Type.part(N), Depth + 1));
    }
    return All;
  }

  Term walk(Term When, Term Value, TypeRef Type, unsigned Depth) {
    if (Which == Coverage::Held && (Depth > MaxNesting || !Type.holdsTensors()))
      return T.True;
    if (Depth > MaxNesting)
      return tooDeep();
    if (Which != Coverage::Held && Type->Checked)
      return walkCheckedParts(When, Value, Type, Depth);
    if (Which != Coverage::Held && isDevice(Type))
      return walkDevice(When, Value, Type);
    switch (Type->Kind) {
    case TypeKind::Tensor:
      return walkTensor(When, Value, Type);
    case TypeKind::Optional:
      return under(hasValue(T, Value), When, valueOf(T, Value), Type.part(),
                   Depth);
    case TypeKind::List:
    case TypeKind::Map:
      return walkList(When, Value, Type, Depth);
    case TypeKind::Variant:
      return walkAlternatives(When, Value, Type, Depth);
    case TypeKind::Pointer:
    case TypeKind::Owner:
      if (Type.has(Trait::MarksCpuScalar) || Type.has(Trait::MarksEmpty))
        return walkMarked(When, Value, Type, Depth);
      // A pointer leads much further than a field does, so it counts double.
      return under(T.toCondition(Value), When, R.M.read(Value), Type.part(),
                   Depth + 1);
    default:
      return walkFields(When, Value, Type, Depth);
    }
  }
};

} // namespace

/// Gives `Visit` each defined tensor, and the condition on which it is there.
/// With `Quantify` the result says that all tensors satisfy `Visit`; without,
/// `Visit` sees an arbitrary element of each list whose length is not known.
static Term walkTensors(RunContext &R, llvm::ArrayRef<Operand> Values,
                        Coverage Which, bool Quantify, TensorVisitor Visit) {
  TensorWalk Walk{R, Which, Quantify, Visit};
  Term All = R.T.True;
  for (const Operand &A : Values)
    if (Which != Coverage::Held || A.Type.holdsTensors())
      All = R.T.mkAnd(All, Walk.walk(R.T.True, get(R, A), A.Type, 0));
  return All;
}

void addBuffers(Terms &T, Term When, Term Tensor,
                llvm::SmallVector<Buffer> &Found) {
  if (Found.size() > MaxBuffers)
    return;
  for (auto [Chosen, Device] : T.cases(partsOf(T, Tensor).Index))
    if (Buffer B{T.mkAnd(When, Chosen), Tensor, Device};
        B.When != T.False && !llvm::is_contained(Found, B))
      Found.push_back(B);
}

void addDevices(Terms &T, Term Value, llvm::SmallVector<Buffer> &Found) {
  walk(Value, [&](Term A) {
    if (A->is(role::Device))
      addBuffers(T, T.True, A->operand(0), Found);
    return A->is(TermKind::Ite) || A->is(TermKind::Record) ||
           A->is(TermKind::Member) || A->is(role::Stream);
  });
}

llvm::SmallVector<Buffer>
tensorsIn(RunContext &R, llvm::ArrayRef<Operand> Values, Coverage Which) {
  llvm::SmallVector<Buffer> Found;
  walkTensors(R, Values, Which, /*Quantify=*/false,
              [&](Term When, Term Tensor, TypeRef /*Type*/) {
                addBuffers(R.T, When, Tensor, Found);
                return R.T.True;
              });
  return Found;
}

Term allTensors(RunContext &R, llvm::ArrayRef<Operand> Values,
                llvm::function_ref<Term(const TensorParts &)> Property,
                Coverage Which) {
  return walkTensors(R, Values, Which, /*Quantify=*/true,
                     [&](Term /*When*/, Term Tensor, TypeRef /*Type*/) {
                       return Property(partsOf(R.T, Tensor));
                     });
}

Term allTensorsByType(
    RunContext &R, llvm::ArrayRef<Operand> Values,
    llvm::function_ref<Term(const TensorParts &, TypeRef)> Property) {
  return walkTensors(R, Values, Coverage::Held, /*Quantify=*/true,
                     [&](Term /*When*/, Term Tensor, TypeRef Type) {
                       return Property(partsOf(R.T, Tensor), Type);
                     });
}

} // namespace samedev::analysis
