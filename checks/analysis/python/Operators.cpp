// Python's operators and comparisons.

#include "checks/analysis/values/Operators.h"
#include "checks/analysis/python/Effects.h"
#include "checks/analysis/values/Values.h"

namespace samedev::analysis::python {

using facts::Operator;

static bool isSequence(Term Leaf) {
  return Leaf->is(type::Tuple) || Leaf->is(type::List) ||
         Leaf->is(type::Sequence);
}

static Term undecided(Terms &T, StringRef Question, Term A, Term B) {
  if (A->Id > B->Id)
    std::swap(A, B);
  return T.toCondition(T.symbol(role::Pure, Question, {A, B}));
}

static Term equalDevices(Context &C, Term A, Term B) {
  Terms &T = C.T;
  A = toDevice(C, A);
  B = toDevice(C, B);
  if (!A->is(type::Device) || !B->is(type::Device))
    return equal(C, A, B);
  Term SameIndex =
      applyOperator(C.R, Operator::Equal, {A->operand(1), B->operand(1)});
  // The type of a tensor's device follows from its index.
  return A->Number == 1 && B->Number == 1
             ? SameIndex
             : T.mkAnd(T.equal(A->operand(0), B->operand(0)), SameIndex);
}

static Term equalLeaves(Context &C, Term A, Term B) {
  Terms &T = C.T;
  if (A == B)
    return T.True;
  if (A == T.Absent || B == T.Absent)
    return T.Absent;
  if (B->is(type::None) || (A->IsScalar && !B->IsScalar))
    std::swap(A, B);
  if (A->is(type::None))
    return isNone(C, B);
  if (A->IsScalar)
    return applyOperator(C.R, Operator::Equal, {A, B});
  if (A->is(type::Device) && (B->is(type::Device) || isCallers(B)))
    return equalDevices(C, A, B);
  if (isSequence(A) && isSequence(B)) {
    const auto Left = spellOut(C, elementsOf(C, A));
    const auto Right = spellOut(C, elementsOf(C, B));
    if (!Left || !Right)
      return undecided(T, "==", A, B);
    Term All = T.equal(T.sizeOf(elementsOf(C, A)), T.sizeOf(elementsOf(C, B)));
    for (auto [L, R] : llvm::zip(*Left, *Right))
      if (All != T.False)
        All = T.mkAnd(All, T.implies(L.When, equal(C, L.Value, R.Value)));
    return All;
  }
  if (B->is(TermKind::Symbol)) {
    // Each text is a number of its own, so one symbol is at most one of them.
    if (A->is(TermKind::Text) || A->is(type::Library))
      return T.equal(B, text(T, A->Name));
    return A->is(role::Tensor) && B->is(role::AsNumber)
               ? T.False
               : undecided(T, "==", A, B);
  }
  // A library's constant may have any value, and an object may have several
  // terms.
  const bool MayBeSame =
      A->is(type::Library) != B->is(type::Library) ||
      (A->From == B->From && (A->is(role::Tensor) || A->is(role::Stream) ||
                              A->is(type::Instance) || isMutable(A))) ||
      A->is(TermKind::Data);
  return MayBeSame ? undecided(T, "==", A, B) : T.False;
}

Term equal(Context &C, Term A, Term B) {
  Terms &T = C.T;
  if (A->IsScalar && B->IsScalar)
    return applyOperator(C.R, Operator::Equal, {A, B});
  B = T.toNumber(narrow(C, B));
  return T.toCondition(T.map(T.toNumber(narrow(C, A)), [&](Term Left) {
    return T.map(B, [&](Term Right) { return equalLeaves(C, Left, Right); });
  }));
}

static Term isSame(Context &C, Term A, Term B) {
  if (A->is(type::None) || B->is(type::None))
    return isNone(C, A->is(type::None) ? B : A);
  // `x is True` holds of no other value that counts as true.
  if (B->is(TermKind::Truth) && !A->isCondition())
    return equal(C, A, C.T.toNumber(B));
  return equal(C, A, B);
}

static Term onNumbers(Context &C, StringRef Name, Term A, Term B) {
  Terms &T = C.T;
  const auto IsNumber = [](Term Value) {
    return Value->IsScalar || Value->is(TermKind::Data);
  };
  if (!IsNumber(A) || !IsNumber(B))
    return T.symbol(role::Pure, Name, {T.toNumber(A), T.toNumber(B)});
  // Python's `/` does not round, and its `//` rounds down.
  const std::optional<Operator> Op =
      Name == "/" ? std::nullopt
                  : facts::operatorSpelled(Name == "//" ? "/" : Name);
  const bool Rounds = Op == Operator::Divide || Op == Operator::Remainder;
  if (!Op || (Rounds && A->is(TermKind::Number) && A->Number < 0))
    return applyUninterpreted(C.R, Name, {A, B});
  return applyOperator(C.R, *Op, {A, B});
}

static Term onLeaves(Context &C, StringRef Name, bool IsInPlace, Term A,
                     Term B) {
  Terms &T = C.T;
  if (A->is(role::Tensor) || B->is(role::Tensor))
    return combine(C, tensorsAmong(C, {A, B}));
  if (A->is(type::None) || B->is(type::None))
    return Name == "|" ? unknown(C) : unreachable(C);
  if (Name == "+" && (A->is(TermKind::Text) || B->is(TermKind::Text)))
    return format(C, {A, B});
  const bool Joins = (Name == "+" && (isSequence(A) || isSequence(B))) ||
                     (Name == "|" && (A->is(type::Dict) || A->is(type::Set)));
  if (Joins) {
    const Role &Type = isMutable(A) ? *A->From : type::Tuple;
    const Role &Spread = A->is(type::Dict) ? type::SpreadPairs : type::Spread;
    if (!IsInPlace || !isMutable(A))
      return collect(C, Type, {T.object(Spread, A), T.object(Spread, B)});
    add(C, A, T.object(Spread, B));
    return A;
  }
  if (Name == "*" && isSequence(A) && B->IsScalar) {
    Term Elements = elementsOf(C, A);
    Term Size = T.sizeOf(Elements);
    if (Size == T.number(1))
      return fromElements(C, A->is(type::List) ? type::List : type::Tuple,
                          T.generate(T.toNumber(B), [&](Term) {
                            return T.element(Elements, T.number(0));
                          }));
  }
  if (A->is(type::Instance) || B->is(type::Instance))
    return unknown(C);
  takeForPlain(C, A);
  takeForPlain(C, B);
  return onNumbers(C, Name, A, B);
}

/// The solver's numbers are integers, with nothing between two of them. So of a
/// float that is not known, a test says no more than the same test does again.
/// Null unless one is compared.
static Term compareFloats(Context &C, StringRef Name, Term A, Term B) {
  Terms &T = C.T;
  if (A->IsEnumerated && B->IsEnumerated)
    return nullptr;
  for (Term Each : {A, B})
    if (mergeTensors(C, Each) ||
        llvm::none_of(leaves(Each), std::mem_fn(&TermNode::IsScalar)))
      return nullptr;
  takeForPlain(C, A);
  takeForPlain(C, B);
  if (Name == ">" || Name == "<=")
    std::swap(A, B);
  Term Holds = Name == "==" || Name == "!="
                   ? undecided(T, "float==", T.toNumber(A), T.toNumber(B))
                   : T.toCondition(T.symbol(role::Pure, "float<",
                                            {T.toNumber(A), T.toNumber(B)}));
  return Name.size() == 1 || Name == "==" ? Holds : T.mkNot(Holds);
}

Term apply(Context &C, StringRef Name, ArrayRef<Term> Operands) {
  Terms &T = C.T;
  Term A = narrow(C, Operands.front());
  Term B = narrow(C, Operands.back());
  if (Operands.size() == 1) {
    if (Term Tensor = mergeTensors(C, A))
      return tensorLike(C, Tensor);
    return Name == "-" ? apply(C, "-", {T.number(0), A})
                       : onNumbers(C, Name, A, A);
  }
  if (Name.consume_front("float"))
    if (Term Holds = compareFloats(C, Name, A, B))
      return Holds;
  if (Name == "is" || Name == "in")
    return Name == "is" ? isSame(C, A, B) : contains(C, B, A);
  if (Name == "is not" || Name == "not in")
    return T.mkNot(Name == "is not" ? isSame(C, A, B) : contains(C, B, A));

  const bool IsEquality = Name == "==" || Name == "!=";
  const bool IsInPlace =
      !IsEquality && Name != "<=" && Name != ">=" && Name.consume_back("=");
  if (!(IsEquality && (A->is(type::None) || B->is(type::None))) &&
      (mergeTensors(C, A) || mergeTensors(C, B))) {
    if (IsInPlace && mergeTensors(C, A)) {
      combine(C, tensorsAmong(C, {A, B}));
      return A;
    }
    return combine(C, tensorsAmong(C, {A, B}));
  }
  if (IsEquality) {
    Term Same = equal(C, A, B);
    return Name == "==" ? Same : T.mkNot(Same);
  }
  if (A->IsScalar && B->IsScalar)
    return onLeaves(C, Name, IsInPlace, A, B);
  return forEachCase(C, A, [&](Term Left) {
    return forEachCase(C, B, [&](Term Right) {
      return onLeaves(C, Name, IsInPlace, Left, Right);
    });
  });
}

/// A text that names a GPU by a computed index stands for that device.
Term format(Context &C, ArrayRef<Term> Parts) {
  constexpr size_t MaxChoices = 16;
  Terms &T = C.T;
  if (Parts.size() == 2 && Parts[0] == text(T, "cuda:") &&
      !Parts[1]->is(TermKind::Text))
    return toDevice(C, Parts[1]);
  if (Parts.size() == 1 && Parts[0]->is(type::Device))
    return Parts[0];
  Term Whole = text(T, "");
  for (Term Part : Parts) {
    Part = T.toNumber(narrow(C, Part));
    if (leaves(Whole).size() * leaves(Part).size() > MaxChoices ||
        !llvm::all_of(leaves(Part), [](Term Leaf) {
          return Leaf->is(TermKind::Text) || Leaf->is(TermKind::Number);
        }))
      return T.symbol(role::Pure, "formatted", tuple(T, Parts));
    Whole = T.map(Whole, [&](Term Front) {
      return T.map(Part, [&](Term Back) {
        return text(T, Front->Name + (Back->is(TermKind::Text)
                                          ? Back->Name.str()
                                          : std::to_string(Back->Number)));
      });
    });
  }
  return Whole;
}

} // namespace samedev::analysis::python
