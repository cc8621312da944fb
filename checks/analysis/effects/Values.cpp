// Effects on values in general, and on optionals, pointers and tuples.

#include "checks/analysis/effects/Effects.h"
#include "checks/analysis/values/Promises.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;

static Term areEqual(RunContext &R, const Operand &A, const Operand &B) {
  Terms &T = R.T;
  bool IsOptional = A.Type.is(TypeKind::Optional);
  if (!IsOptional && B.Type.is(TypeKind::Optional))
    return areEqual(R, B, A);
  Term Left = get(R, A);
  Term Right = get(R, B);
  if (IsOptional) {
    Operand Inner{valueOf(T, Left), A.Type.part()};
    // Some optionals are compared with a null pointer.
    if (B.Type->Name == "std::nullptr_t" && A.Type.part().is(TypeKind::Tensor))
      return T.mkNot(hasValue(T, Left));
    if (!B.Type.is(TypeKind::Optional))
      return T.mkAnd(hasValue(T, Left), areEqual(R, Inner, {Right, B.Type}));
    Term Has = hasValue(T, Left);
    Term BothHave = T.mkAnd(Has, hasValue(T, Right));
    return T.mkAnd(
        T.equal(Has, hasValue(T, Right)),
        BothHave == T.False
            ? T.True
            : T.implies(
                  Has, areEqual(R, Inner, {valueOf(T, Right), B.Type.part()})));
  }

  auto Same = [&](llvm::StringRef Field) {
    return applyOperator(R, Operator::Equal,
                         {T.member(Left, Field), T.member(Right, Field)});
  };
  if (A.Type.is(TypeKind::Device))
    return T.mkAnd(Same("type"), Same("index"));
  if (A.Type.is(TypeKind::Record) && A.Type.has(Trait::DLPackDevice))
    return T.mkAnd(Same("device_type"), Same("device_id"));
  if (A.Type.is(TypeKind::Options))
    return T.mkAnd(Same("type"), R.M.freshCondition());
  if (A.Type.is(TypeKind::Tuple) && B.Type.is(TypeKind::Tuple)) {
    Term All = T.True;
    for (size_t N = 0; N != A.Type->Parts.size(); ++N)
      All = T.mkAnd(
          All, areEqual(R, {T.member(Left, A.Type.partName(N)), A.Type.part(N)},
                        {T.member(Right, A.Type.partName(N)), B.Type.part(N)}));
    return All;
  }
  // Strings are compared by their text, unlike pointers to it.
  return A.Type.is(TypeKind::String) || B.Type.is(TypeKind::String)
             ? T.equal(Left, Right)
             : applyOperator(R, Operator::Equal, {Left, Right});
}

Term evalOperator(LibraryCall &C) {
  if (C.Arguments.size() != 2 || C.Result.Type.is(TypeKind::Tensor))
    return evalConservatively(C);
  // A function that is no operator of C++'s, such as `equals`, tests equality.
  llvm::StringRef Spelling = C.name();
  Operator Op = Spelling.consume_front("operator")
                    ? *facts::operatorSpelled(Spelling)
                    : Operator::Equal;
  if (Op == Operator::Equal || Op == Operator::NotEqual) {
    Term Same = areEqual(C.R, C.Arguments[0], C.Arguments[1]);
    return Op == Operator::Equal ? Same : C.T.mkNot(Same);
  }
  Term Right = C.value(1);
  if (C.Result.Type.is(TypeKind::Pointer))
    return C.M.offset(C.value(0), Op == Operator::Subtract
                                      ? C.T.sum(C.T.number(0), Right, -1)
                                      : Right);
  return applyOperator(C.R, Op, {C.value(0), Right});
}

static Term messageUnless(LibraryCall &C, Term Holds) {
  return C.T.ite(Holds, C.T.number(0), C.M.box(C.T.Absent));
}

static Term checkOrder(LibraryCall &C, Operator Op) {
  return messageUnless(C, applyOperator(C.R, Op, {C.value(0), C.value(1)}));
}

Term evalCheckEqual(LibraryCall &C) {
  return messageUnless(C, areEqual(C.R, C.Arguments[0], C.Arguments[1]));
}

Term evalCheckNotEqual(LibraryCall &C) {
  return messageUnless(
      C, C.T.mkNot(areEqual(C.R, C.Arguments[0], C.Arguments[1])));
}

Term evalCheckLess(LibraryCall &C) { return checkOrder(C, Operator::Less); }

Term evalCheckLessOrEqual(LibraryCall &C) {
  return checkOrder(C, Operator::LessOrEqual);
}

Term evalCheckGreater(LibraryCall &C) {
  return checkOrder(C, Operator::Greater);
}

Term evalCheckGreaterOrEqual(LibraryCall &C) {
  return checkOrder(C, Operator::GreaterOrEqual);
}

Term evalAssign(LibraryCall &C) {
  RunContext &R = C.R;
  Terms &T = C.T;
  TypeRef Type = C.type(0);
  Term Old = R.M.read(C.place(0));
  if (Type.is(TypeKind::Tuple) && T.member(Old, TiedField) == T.True) {
    Term Value = C.value(1);
    for (size_t N = 0; N != Type->Parts.size(); ++N)
      R.M.write(
          T.member(Old, Type.partName(N)),
          convert(R,
                  Operand{T.member(Value, Type.partName(N)), C.type(1).part(N)},
                  Type.part(N)));
    return C.yieldFirst();
  }

  // Assigning a number to a tensor fills it.
  if (Type.is(TypeKind::Tensor) && C.Arguments.size() == 2 &&
      !C.type(1).is(TypeKind::Tensor)) {
    R.M.storeWeakly(Old, C.value(1));
    return C.yieldFirst();
  }
  if (C.has(Trait::Emplaces)) {
    destroy(R, C.place(0), Type);
    R.M.write(C.place(0),
              makeOptional(T, T.True, convert(R, C.rest(), Type.part())));
    return C.yieldPlace(R.M.field(C.place(0), ValueField));
  }
  Term Value = convert(R, C.rest(), Type);
  destroy(R, C.place(0), Type);
  R.M.write(C.place(0), Value);
  return C.yieldFirst();
}

Term evalValue(LibraryCall &C) {
  RunContext &R = C.R;
  if (C.type(0).is(TypeKind::Optional)) {

    Term Has = hasValue(C.T, C.value(0));
    if (C.has(Trait::ThrowsIfEmpty))
      R.M.require(Has);
    else
      R.M.assume(Has);
    return C.yieldPlace(R.M.field(C.place(0), ValueField));
  }
  return C.yieldPlace(C.Arguments.size() == 2
                          ? R.M.offset(C.value(0), C.value(1))
                          : C.value(0));
}

static Term step(LibraryCall &C, int64_t Direction) {
  bool IsByOne = C.Arguments.size() == 1 || C.has(Trait::StepsByOne);
  Term Old = C.value(0);
  Term New = advance(
      C.R, Old,
      C.T.sum(C.T.number(0), IsByOne ? C.T.number(1) : C.value(1), Direction));
  if (!C.isWritable(0) || !C.Arguments[0].IsPlace)
    return New;
  C.M.write(C.place(0), New);
  return C.Result.IsPlace ? C.place(0) : Old;
}

static Term arrayOf(RunContext &R, Term Pointer) {
  Term Place = R.M.offset(Pointer, R.T.number(0));
  return Place->is(TermKind::Element) ? Place->operand(0) : Place;
}

Term pointees(RunContext &R, Term Pointer) {
  return R.T.map(Pointer,
                 [&](Term Leaf) { return R.M.read(arrayOf(R, Leaf)); });
}

Term evalCopyMemory(LibraryCall &C) {
  RunContext &R = C.R;
  Terms &T = C.T;
  Term Source = pointees(R, C.value(1));
  for (auto [When, Target] : T.cases(C.value(0))) {
    if (Target->is(TermKind::Data)) {
      R.M.storeWeakly(Target, T.ite(When, Source, T.Absent));
      continue;
    }
    Term Old = R.M.read(arrayOf(R, Target));
    Term New = Source->IsPointerFree && Old->IsPointerFree
                   ? R.M.fresh()
                   : T.opaque({Old, Source});
    if (Old->is(TermKind::List))
      New = T.list(T.sizeOf(Old), New);
    R.M.write(arrayOf(R, Target), T.ite(When, New, Old));
  }
  return C.Result.Type.isArithmetic() ? R.M.fresh() : C.value(0);
}

static Term unboxed(RunContext &R, Term Value, TypeRef Type) {
  if (!Type.holdsTensors())
    return Value;
  if (Value->is(role::AsNumber))
    Value = Value->operand(0);
  if (Value->is(TermKind::Symbol) && rootOf(Value)->is(role::Argument)) {
    addBoxedArguments(R, {Value, Type});
    R.Summaries.noteSideEffect();
    return Value;
  }
  // Which tensor comes out of a Python container is not followed.
  bool IsKnown = llvm::none_of(leaves(Value), [](Term Leaf) {
    return Leaf->is(TermKind::Symbol) ? !Leaf->HasIdentity
                                      : Leaf->is(TermKind::Record);
  });
  return IsKnown ? Value : R.M.fresh(role::UnknownPointer);
}

Term evalUnbox(LibraryCall &C) {
  Term Value = unboxed(C.R, C.value(0), C.Result.Type);
  C.M.require(promisedByTypes(C.R, Operand{Value, C.Result.Type}));
  return C.yield(Value);
}

Term evalTryUnbox(LibraryCall &C) {
  Terms &T = C.T;
  Term Value = unboxed(C.R, C.value(0), C.type(1));
  Term Fits = C.M.freshCondition();
  C.M.assume(T.implies(Fits, promisedByTypes(C.R, Operand{Value, C.type(1)})));
  C.M.write(C.place(1), T.ite(Fits, Value, C.value(1)));
  return Fits;
}

Term evalIgnore(LibraryCall &C) {
  return C.yield(C.Result.Type.is(TypeKind::Void) ? C.T.Absent : C.M.fresh());
}

Term evalIdentity(LibraryCall &C) {
  // `std::move` is an algorithm too.
  if (C.Arguments.size() == 3 && C.type(0).is(TypeKind::Pointer))
    return evalOverwrite(C);
  // The getters of tensor options share their names with the setters.
  if (C.Arguments.empty() ||
      (C.type(0).is(TypeKind::Options) && !C.Result.Type.is(TypeKind::Options)))
    return evalConservatively(C);
  return C.Arguments[0].IsPlace ? C.yieldPlace(C.place(0))
                                : C.yield(C.value(0));
}

Term evalAddressOf(LibraryCall &C) { return C.yield(C.place(0)); }

Term evalUnboxEach(LibraryCall &C) {
  int64_t Next = 0;
  for (const Operand &Output : C.Arguments.drop_front(C.F->Parameters.size()))
    if (Output.Value->isPlace() && !Output.Value->is(TermKind::Box))
      C.M.write(Output.Value, C.T.element(C.value(0), C.T.number(Next++)));
  return C.M.fresh();
}

Term evalConvert(LibraryCall &C) {
  return C.yield(convert(C.R, C.Arguments, C.Result.Type));
}

Term evalSwap(LibraryCall &C) {
  Term First = C.value(0);
  C.M.write(C.place(0), C.value(1));
  C.M.write(C.place(1), First);
  return C.T.Absent;
}

Term evalExchange(LibraryCall &C) {
  Term Old = C.value(0);
  C.M.write(C.place(0), convert(C.R, C.Arguments[1], C.type(0)));
  return Old;
}

Term evalClearMemory(LibraryCall &C) {
  // Only a whole object is known to be cleared to its end.
  Term Target = C.value(0);
  if (!Target->is(TermKind::Cell) || C.value(1) != C.T.number(0))
    return evalConservatively(C);
  C.M.write(Target, C.T.number(0));
  return Target;
}

Term evalHasValue(LibraryCall &C) { return hasValue(C.T, C.value(0)); }

Term evalValueOr(LibraryCall &C) {
  Terms &T = C.T;
  Term Optional = C.value(0);
  return C.yield(T.ite(hasValue(T, Optional), valueOf(T, Optional),
                       convert(C.R, C.rest(), C.Result.Type)));
}

Term evalReset(LibraryCall &C) {
  Term Value = convert(C.R, C.rest(), C.type(0));
  destroy(C.R, C.place(0), C.type(0));
  C.M.write(C.place(0), Value);
  return C.T.Absent;
}

Term evalRelease(LibraryCall &C) {
  Term Pointer = C.value(0);
  C.M.write(C.place(0), C.T.number(0));
  return Pointer;
}

Term evalMakeOwner(LibraryCall &C) {
  // A holder's constructor also takes a finished object, or none.
  if (C.F->IsConstructor && C.Arguments.size() == 1 &&
      (C.type(0).is(TypeKind::Owner) || C.type(0)->Name == "std::nullptr_t"))
    return C.value(0);
  return C.R.Heap.allocate(convert(C.R, C.Arguments, C.Result.Type.part()));
}

Term evalIncrement(LibraryCall &C) { return step(C, 1); }

Term evalDecrement(LibraryCall &C) { return step(C, -1); }

Term evalTie(LibraryCall &C) {
  Terms &T = C.T;
  Term Tuple = T.record({{TiedField, T.True}});
  for (size_t N = 0; N != C.Arguments.size(); ++N)
    Tuple = T.withMember(Tuple, C.Result.Type.partName(N), C.place(N));
  return Tuple;
}

Term evalGet(LibraryCall &C) {
  Term Index = C.Arguments.back().Value;
  if (C.type(0).is(TypeKind::List))
    return C.yieldPlace(C.M.elementPlace(C.place(0), Index));
  if (C.type(0).is(TypeKind::Variant))
    C.M.require(holdsAlternative(C.T, C.value(0), Index->Number));
  else if (!C.type(0).is(TypeKind::Tuple))
    return evalConservatively(C);
  return C.yieldPlace(C.M.field(C.place(0), C.type(0).partName(Index->Number)));
}

Term evalGetIf(LibraryCall &C) {
  Terms &T = C.T;
  size_t Which = C.Arguments.back().Value->Number;
  return T.ite(holdsAlternative(T, C.M.read(C.value(0)), Which),
               C.M.field(C.value(0), C.type(0).part().partName(Which)),
               T.number(0));
}

Term evalHoldsAlternative(LibraryCall &C) {
  return holdsAlternative(C.T, C.value(0), C.Arguments.back().Value->Number);
}

Term evalAlternativeIndex(LibraryCall &C) {
  return C.T.member(C.value(0), AlternativeField);
}

} // namespace samedev::analysis
