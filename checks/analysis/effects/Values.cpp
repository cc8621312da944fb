// Effects on values in general, and on optionals, pointers and tuples.

#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace samedev::analysis {

using facts::TypeKind;
using model::Effect;

static Term areEqual(Interpreter &I, const Operand &A, const Operand &B) {
  Terms &T = I.T;
  bool IsOptional = A.Type.is(TypeKind::Optional);
  if (!IsOptional && B.Type.is(TypeKind::Optional))
    return areEqual(I, B, A);
  Term Left = I.get(A);
  Term Right = I.get(B);
  if (IsOptional) {
    Operand Inner{valueOf(T, Left), A.Type.part()};
    // Some optionals are compared with a null pointer.
    if (B.Type->Name == "std::nullptr_t" && A.Type.part().is(TypeKind::Tensor))
      return T.mkNot(hasValue(T, Left));
    if (!B.Type.is(TypeKind::Optional))
      return T.mkAnd(hasValue(T, Left), areEqual(I, Inner, {Right, B.Type}));
    Term Has = hasValue(T, Left);
    Term BothHave = T.mkAnd(Has, hasValue(T, Right));
    return T.mkAnd(
        T.equal(Has, hasValue(T, Right)),
        BothHave == T.False
            ? T.True
            : T.implies(
                  Has, areEqual(I, Inner, {valueOf(T, Right), B.Type.part()})));
  }

  auto Same = [&](llvm::StringRef Field) {
    return I.apply("==", {T.member(Left, Field), T.member(Right, Field)});
  };
  if (A.Type.is(TypeKind::Device))
    return T.mkAnd(Same("type"), Same("index"));
  if (A.Type.is(TypeKind::Record) && A.Type.has(model::Trait::DLPackDevice))
    return T.mkAnd(Same("device_type"), Same("device_id"));
  if (A.Type.is(TypeKind::Options))
    return T.mkAnd(Same("type"), I.freshCondition());
  if (A.Type.is(TypeKind::Tuple) && B.Type.is(TypeKind::Tuple)) {
    Term All = T.True;
    for (size_t N = 0; N != A.Type->Parts.size(); ++N)
      All = T.mkAnd(
          All, areEqual(I, {T.member(Left, A.Type.partName(N)), A.Type.part(N)},
                        {T.member(Right, A.Type.partName(N)), B.Type.part(N)}));
    return All;
  }
  // Strings are compared by their text, unlike pointers to it.
  return A.Type.is(TypeKind::String) || B.Type.is(TypeKind::String)
             ? T.equal(Left, Right)
             : I.apply("==", {Left, Right});
}

static Term applyOperator(LibraryCall &C) {
  if (C.Arguments.size() != 2 || C.Result.Type.is(TypeKind::Tensor))
    return nullptr;
  llvm::StringRef Spelling = C.name();
  if (!Spelling.consume_front("operator") || Spelling == "==" ||
      Spelling == "!=") {
    Term Same = areEqual(C.I, C.Arguments[0], C.Arguments[1]);
    return Spelling == "!=" ? C.T.mkNot(Same) : Same;
  }
  Term Right = C.value(1);
  if (C.Result.Type.is(TypeKind::Pointer))
    return C.I.offset(C.value(0), Spelling == "-"
                                      ? C.T.sum(C.T.number(0), Right, -1)
                                      : Right);
  return C.I.apply(Spelling, {C.value(0), Right});
}

static Term mismatch(LibraryCall &C) {
  llvm::StringRef Operator = llvm::StringSwitch<llvm::StringRef>(C.name())
                                 .EndsWith("LT", "<")
                                 .EndsWith("LE", "<=")
                                 .EndsWith("GT", ">")
                                 .EndsWith("GE", ">=")
                                 .Default("");
  Term Holds = Operator.empty() ? areEqual(C.I, C.Arguments[0], C.Arguments[1])
                                : C.I.apply(Operator, {C.value(0), C.value(1)});
  if (C.name().ends_with("NE"))
    Holds = C.T.mkNot(Holds);
  return C.T.ite(Holds, C.T.number(0), C.I.box(C.T.Absent));
}

static Term assign(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  TypeRef Type = C.type(0);
  Term Old = I.read(C.place(0));
  if (Type.is(TypeKind::Tuple) && T.member(Old, TiedField) == T.True) {
    Term Value = C.value(1);
    for (size_t N = 0; N != Type->Parts.size(); ++N)
      I.write(
          T.member(Old, Type.partName(N)),
          convert(I,
                  Operand{T.member(Value, Type.partName(N)), C.type(1).part(N)},
                  Type.part(N)));
    return C.yieldFirst();
  }

  // Assigning a number to a tensor fills it.
  if (Type.is(TypeKind::Tensor) && C.Arguments.size() == 2 &&
      !C.type(1).is(TypeKind::Tensor)) {
    I.storeWeakly(Old, C.value(1));
    return C.yieldFirst();
  }
  if (C.name() == "emplace") {
    I.destroy(C.place(0), Type);
    I.write(C.place(0),
            makeOptional(T, T.True, convert(I, C.rest(), Type.part())));
    return C.yieldPlace(I.field(C.place(0), ValueField));
  }
  Term Value = convert(I, C.rest(), Type);
  I.destroy(C.place(0), Type);
  I.write(C.place(0), Value);
  return C.yieldFirst();
}

static Term dereference(LibraryCall &C) {
  Interpreter &I = C.I;
  if (C.type(0).is(TypeKind::Optional)) {
    // `value()` throws, and the others are undefined, without a value.
    Term Has = hasValue(C.T, C.value(0));
    if (C.name() == "value")
      I.require(Has);
    else
      I.assume(Has);
    return C.yieldPlace(I.field(C.place(0), ValueField));
  }
  return C.yieldPlace(C.Arguments.size() == 2 ? I.offset(C.value(0), C.value(1))
                                              : C.value(0));
}

static Term step(LibraryCall &C, int64_t Direction) {
  bool IsByOne = C.Arguments.size() == 1 || C.name().ends_with("++") ||
                 C.name().ends_with("--");
  Term Old = C.value(0);
  Term New = advance(
      C.I, Old,
      C.T.sum(C.T.number(0), IsByOne ? C.T.number(1) : C.value(1), Direction));
  if (!C.isWritable(0) || !C.Arguments[0].IsPlace)
    return New;
  C.I.write(C.place(0), New);
  return C.Result.IsPlace ? C.place(0) : Old;
}

static Term arrayOf(Interpreter &I, Term Pointer) {
  Term Place = I.offset(Pointer, I.T.number(0));
  return Place->is(TermKind::Element) ? Place->operand(0) : Place;
}

Term pointees(Interpreter &I, Term Pointer) {
  return I.T.map(Pointer, [&](Term Leaf) { return I.read(arrayOf(I, Leaf)); });
}

Term copyMemory(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  Term Source = pointees(I, C.value(1));
  for (auto [When, Target] : T.cases(C.value(0))) {
    if (Target->is(TermKind::Data)) {
      I.storeWeakly(Target, T.ite(When, Source, T.Absent));
      continue;
    }
    Term Old = I.read(arrayOf(I, Target));
    Term New = Source->IsPointerFree && Old->IsPointerFree
                   ? I.fresh()
                   : T.opaque({Old, Source});
    if (Old->is(TermKind::List))
      New = T.list(T.sizeOf(Old), New);
    I.write(arrayOf(I, Target), T.ite(When, New, Old));
  }
  return C.Result.Type.isArithmetic() ? I.fresh() : C.value(0);
}

static Term unbox(LibraryCall &C) {
  Term Value = C.value(0);
  if (!C.Result.Type.holdsTensors())
    return C.yield(Value);
  if (Value->Name == AsNumber)
    Value = Value->operand(0);
  if (Value->is(TermKind::Symbol) && rootOf(Value)->is(Role::Argument)) {
    addArguments(C.I, {Value, C.Result.Type}, unboxedName(Value));
    if (Value->is(Role::Element))
      C.I.Unnamed.push_back(Value);
    ++C.I.Unrepeatable;
    return C.yield(Value);
  }
  // Which tensor comes out of a Python container is not followed.
  bool IsKnown = llvm::none_of(leaves(Value), [](Term Leaf) {
    return Leaf->is(TermKind::Symbol) ? !Leaf->HasIdentity
                                      : Leaf->is(TermKind::Record);
  });
  return C.yield(IsKnown ? Value : C.I.fresh(Role::UnknownPointer));
}

Term valueEffect(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  switch (C.F.Effect) {
  case Effect::Ignore:
    return C.yield(C.Result.Type.is(TypeKind::Void) ? T.Absent : I.fresh());
  case Effect::Identity:
    // `std::move` is an algorithm too.
    if (C.Arguments.size() == 3 && C.type(0).is(TypeKind::Pointer))
      return overwrite(C);
    // The getters of tensor options share their names with the setters.
    if (C.Arguments.empty() || (C.type(0).is(TypeKind::Options) &&
                                !C.Result.Type.is(TypeKind::Options)))
      return nullptr;
    return C.Arguments[0].IsPlace ? C.yieldPlace(C.place(0))
                                  : C.yield(C.value(0));
  case Effect::AddressOf:
    return C.yield(C.place(0));
  case Effect::Unbox:
    return unbox(C);
  case Effect::UnboxEach: {
    int64_t Next = 0;
    for (const Operand &Output : C.Arguments.drop_front(C.F->Parameters.size()))
      if (Output.Value->Kind >= TermKind::Cell &&
          !Output.Value->is(TermKind::Box))
        I.write(Output.Value, T.element(C.value(0), T.number(Next++)));
    return I.fresh();
  }
  case Effect::Convert:
    return C.yield(convert(I, C.Arguments, C.Result.Type));
  case Effect::Assign:
    return assign(C);
  case Effect::Operator:
    return applyOperator(C);
  case Effect::Mismatch:
    return mismatch(C);
  case Effect::Swap: {
    Term First = C.value(0);
    I.write(C.place(0), C.value(1));
    I.write(C.place(1), First);
    return T.Absent;
  }
  case Effect::Exchange: {
    Term Old = C.value(0);
    I.write(C.place(0), convert(I, C.Arguments[1], C.type(0)));
    return Old;
  }
  case Effect::ClearMemory: {
    // Only a whole object is known to be cleared to its end.
    Term Target = C.value(0);
    if (!Target->is(TermKind::Cell) || C.value(1) != T.number(0))
      return nullptr;
    I.write(Target, T.number(0));
    return Target;
  }
  case Effect::CopyMemory:
    return copyMemory(C);

  case Effect::HasValue:
    return hasValue(T, C.value(0));
  case Effect::Value:
    return dereference(C);
  case Effect::ValueOr: {
    Term Optional = C.value(0);
    return C.yield(T.ite(hasValue(T, Optional), valueOf(T, Optional),
                         convert(I, C.rest(), C.Result.Type)));
  }
  case Effect::Reset: {
    Term Value = convert(I, C.rest(), C.type(0));
    I.destroy(C.place(0), C.type(0));
    I.write(C.place(0), Value);
    return T.Absent;
  }
  case Effect::Release: {
    Term Pointer = C.value(0);
    I.write(C.place(0), T.number(0));
    return Pointer;
  }
  case Effect::MakeOwner:
    // A holder's constructor also takes a finished object, or none.
    if (C.F->IsConstructor && C.Arguments.size() == 1 &&
        (C.type(0).is(TypeKind::Owner) || C.type(0)->Name == "std::nullptr_t"))
      return C.value(0);
    return I.allocate(convert(I, C.Arguments, C.Result.Type.part()));
  case Effect::Increment:
    return step(C, 1);
  case Effect::Decrement:
    return step(C, -1);
  case Effect::Tie: {
    Term Tuple = T.record({{TiedField, T.True}});
    for (size_t N = 0; N != C.Arguments.size(); ++N)
      Tuple = T.withMember(Tuple, C.Result.Type.partName(N), C.place(N));
    return Tuple;
  }
  case Effect::Get: {
    Term Index = C.Arguments.back().Value;
    if (C.type(0).is(TypeKind::List))
      return C.yieldPlace(I.elementPlace(C.place(0), Index));
    if (C.type(0).is(TypeKind::Variant))
      I.require(holdsAlternative(T, C.value(0), Index->Number));
    else if (!C.type(0).is(TypeKind::Tuple))
      return nullptr;
    return C.yieldPlace(I.field(C.place(0), C.type(0).partName(Index->Number)));
  }
  case Effect::GetIf: {
    size_t Which = C.Arguments.back().Value->Number;
    return T.ite(holdsAlternative(T, I.read(C.value(0)), Which),
                 I.field(C.value(0), C.type(0).part().partName(Which)),
                 T.number(0));
  }
  case Effect::HoldsAlternative:
    return holdsAlternative(T, C.value(0), C.Arguments.back().Value->Number);
  case Effect::AlternativeIndex:
    return T.member(C.value(0), AlternativeField);
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis
