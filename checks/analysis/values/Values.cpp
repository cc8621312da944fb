#include "checks/analysis/values/Values.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;

static bool isInGlobal(Term Place) {
  Term Whole = wholeOf(Place);
  return Whole->is(TermKind::Heap) &&
         rootOf(Whole->operand(0))->is(role::Global);
}

/// The pointer, of the op's caller, that leads to the place. Null if none does.
static Term callersPointerTo(Term Place) {
  Term Whole = wholeOf(Place);
  Term Pointer = Whole->is(TermKind::Heap) ? Whole->operand(0) : Whole;
  return rootOf(Pointer)->is(role::Argument) ? Pointer : nullptr;
}

/// A pointer to numbers that comes out of an object of unknown layout is the
/// one that went in, if there was just one. Any other stays as it is.
static Term onlyPointerIn(Term Whole, TypeRef Type) {
  if (!Type.part().isPlain() || Type.part().isCharacter())
    return Whole;
  llvm::SmallVector<Term> Pointers;
  walk(Whole, [&](Term A) {
    if (!A->IsPointerFree && (A->isReference() || A->is(TermKind::Symbol))) {
      Pointers.push_back(A);
      return false;
    }
    return !A->IsPointerFree;
  });
  return Pointers.size() == 1 && Pointers.front()->is(TermKind::Data)
             ? Pointers.front()
             : Whole;
}

Term load(RunContext &R, Term Place, TypeRef Type) {
  Terms &T = R.T;
  // A check skips a null pointer, but one that is followed is not null.
  if (Type.is(TypeKind::Tensor) && R.M.isLive())
    if (Term Pointer = callersPointerTo(Place))
      R.M.assume(T.toCondition(Pointer));
  // DLPack's form of a tensor is taken for a pointer into it.
  if (Type.is(TypeKind::Tensor) && Place->is(TermKind::Data))
    return Place->operand(0);
  Term Value = R.M.read(Place);
  // An array's type says how many tensors the caller has passed.
  if (Value->is(TermKind::Symbol) && Type->Length && Type.holdsTensors())
    Value = T.list(T.number(*Type->Length), Value);
  if (Type.isArithmetic()) {
    if (!Value->IsScalar)
      Value = T.toNumber(Value);
    // A global that many branches may set would cost more at each reading.
    constexpr unsigned MaxChoiceWeight = 1000;
    if (Value->IsScalar && Value->is(TermKind::Ite) &&
        Value->Weight > MaxChoiceWeight && isInGlobal(Place) &&
        llvm::none_of(leaves(Value),
                      [](Term Leaf) { return Leaf->IsRelevant; }))
      Value = T.symbol(role::AsNumber, "", Value);
    else if (!Value->IsScalar || Value->HasIdentity)
      Value = T.map(Value, [&](Term Leaf) {
        // An address may travel as an integer.
        bool IsAddress = Leaf->is(TermKind::Data) || Leaf->is(role::Stream) ||
                         Leaf->isPlace();
        if (Leaf->HasIdentity && Leaf->is(TermKind::Symbol) &&
            !Leaf->IsRelevant)
          return T.symbol(role::AsNumber, "", Leaf);
        return Leaf->IsScalar || IsAddress ? Leaf : R.M.fresh();
      });
    return Type.is(TypeKind::Bool) ? T.toCondition(Value) : Value;
  }
  if (Type.is(TypeKind::Pointer) && Value->is(TermKind::Opaque))
    return onlyPointerIn(Value, Type);
  if (Type.is(TypeKind::Other) ||
      (Type.is(TypeKind::Pointer) &&
       (!Value->is(TermKind::Ite) || !Type.isStream())))
    return Value;
  // A struct of numbers that is read from a tensor's memory is not that memory.
  if (!Value->IsPointerFree && Type.isPlain())
    return T.map(Value, [&](Term Leaf) {
      return Leaf->is(TermKind::Opaque) && !Type.is(TypeKind::List)
                 ? R.M.fresh()
                 : Leaf;
    });

  // Reading outside a list is undefined, so the element is one that it was
  // given.
  if (Place->is(TermKind::Element) && Value->is(TermKind::Ite) &&
      Type.is(TypeKind::Tensor))
    R.M.assume(
        T.map(Value, [&](Term Leaf) { return T.truth(Leaf != T.Absent); }));
  for (auto [When, Part] : T.cases(Place))
    for (; Part->is(TermKind::Field) || Part->is(TermKind::Element);
         Part = Part->operand(0)) {
      if (Part->is(TermKind::Field) ||
          (Part->Number != 0 && !isByPosition(R.M.read(Part->operand(0)))))
        continue;
      Term Inside =
          T.within(Part->operand(1), T.sizeOf(R.M.read(Part->operand(0))));
      if (Inside != T.False)
        R.M.assume(T.implies(When, Inside));
    }
  return Value;
}

Operand unwrap(RunContext &R, const Operand &A) {
  return A.Type.is(TypeKind::Pointer) && A.Type.has(model::Trait::Reference)
             ? Operand{get(R, A), A.Type.part(), true}
             : A;
}

Term emptyValue(RunContext &R, TypeRef Type) {
  Terms &T = R.T;
  Term Zero = T.number(0);
  switch (Type->Kind) {
  case TypeKind::Tensor:
    return undefinedTensor(T);
  case TypeKind::Optional:
    return makeOptional(T, T.False, T.Absent);
  case TypeKind::String:
    return T.make(TermKind::Text);
  case TypeKind::Options:
    return makeDevice(T, T.number(NoDeviceType), T.number(-1));
  case TypeKind::Map:
    return T.list({});
  case TypeKind::List:
    if (!Type->Length)
      return T.list({});
    return T.list(T.number(*Type->Length),
                  T.make(TermKind::Lambda, {T.make(TermKind::Variable),
                                            emptyValue(R, Type.part())}));
  case TypeKind::Record:
  case TypeKind::Tuple:
  case TypeKind::Variant:
    for (size_t N = 0; N != Type->Parts.size(); ++N)
      if (Term Part = emptyValue(R, Type.part(N)); Part != T.number(0))
        Zero = T.withMember(Zero, Type.partName(N), Part);
    return Zero;
  default:
    return Zero;
  }
}

Term unknownValue(RunContext &R, TypeRef Type) {
  // A pointer or a stream needs no mark: see Provenance.h.
  bool Hides = Type.anyPart([](const facts::Type &Part) {
    return Part.Kind == TypeKind::Tensor || Part.HidesPointers;
  });
  return R.M.fresh(Hides ? role::UnknownPointer : role::Unknown);
}

Term movedFrom(RunContext &R, Term Value, TypeRef Type) {
  Terms &T = R.T;
  if (Type->NeedsCleanup)
    return Type.is(TypeKind::Record) ? T.Absent : T.number(0);
  if (!Type.holdsTensors())
    return Value;
  if (Type.has(model::Trait::EmptiedByMove))
    return emptyValue(R, Type);
  if (Type.is(TypeKind::Optional))
    return T.withMember(Value, ValueField,
                        movedFrom(R, valueOf(T, Value), Type.part()));
  if (Type.is(TypeKind::List) && Type->Length)
    return T.generate(T.sizeOf(Value), [&](Term Index) {
      return movedFrom(R, T.element(Value, Index), Type.part());
    });
  if (Type.is(TypeKind::Record) || Type.is(TypeKind::Tuple) ||
      Type.is(TypeKind::Variant))
    for (size_t N = 0; N != Type->Parts.size(); ++N)
      Value = T.withMember(
          Value, Type.partName(N),
          movedFrom(R, T.member(Value, Type.partName(N)), Type.part(N)));
  return Value;
}

void destroy(RunContext &R, Term Place, TypeRef Type) {
  Terms &T = R.T;
  if (!Type->NeedsCleanup)
    return;
  Term Value = R.M.read(Place);
  Term Exists =
      T.map(Value, [&](Term Leaf) { return T.truth(Leaf != T.Absent); });
  if (Type.isGuard())
    Exists = T.mkAnd(Exists, T.toCondition(T.member(Value, "active")));
  else if (Type.is(TypeKind::Optional))
    Exists = T.mkAnd(Exists, hasValue(T, Value));
  else if (Type.is(TypeKind::Owner) || Type.is(TypeKind::Callable))
    Exists = T.map(Value, [&](Term Leaf) {
      return T.truth(Leaf->is(TermKind::Heap) || Leaf->is(TermKind::Function));
    });

  auto End = [&] {
    if (Type.isGuard()) {
      R.Devices.restore(T.member(Value, "saved"));
    } else if (Type.is(TypeKind::Optional)) {
      destroy(R, R.M.field(Place, ValueField), Type.part());
    } else if (Type.is(TypeKind::Owner)) {
      destroy(R, Value, Type.part());
    } else if (Type.is(TypeKind::Callable)) {
      R.Exec.invoke(Value, {}, {T.Absent, Type.part()});
    } else if (Type.is(TypeKind::List)) {
      Term Size = T.sizeOf(Value);
      if (!Size->is(TermKind::Number) &&
          Type.anyPart([&](const facts::Type &Part) {
            return llvm::any_of(Part.Destructors, [&](facts::FunctionId Id) {
              return llvm::any_of(
                  R.P.definitions(R.P.function(Type.file(), Id)),
                  [](const LinkedFunction *Body) { return Body->MayLaunch; });
            });
          }))
        R.Log.doubt("the destructors of a list's elements launch, and are not "
                    "followed");
      for (int64_t N = Size->is(TermKind::Number) ? Size->Number : 0; N-- > 0;)
        destroy(R, R.M.elementPlace(Place, T.number(N)), Type.part());
    } else {
      Operand Object{Place, Type, true};
      for (facts::FunctionId Id : Type->Destructors)
        R.Exec.call(R.P.function(Type.file(), Id), Object, {T.Absent, Type});
      for (size_t N = Type->Parts.size(); N-- != 0;)
        destroy(R, R.M.field(Place, Type.partName(N)), Type.part(N));
    }
    return T.Absent;
  };
  R.M.branch(Exists, End, [&] { return T.Absent; });
}

} // namespace samedev::analysis
