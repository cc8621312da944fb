// The constructors of the modelled types.

#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/effects/Escapes.h"
#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/pointers/Provenance.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace samedev::analysis {

using facts::TypeKind;
using llvm::ArrayRef;

/// Lowering passes the constructor last, if it is one that does anything.
static Term construct(Interpreter &I, ArrayRef<Operand> Arguments, TypeRef To) {
  if (Arguments.empty() || !Arguments.back().Value->is(TermKind::Function))
    return nullptr;
  const LinkedFunction &F = I.P.function(Arguments.back().Value->Number);
  if (!F->IsConstructor)
    return nullptr;
  if (!F->HasObject)
    return I.call(F, Arguments.drop_back(), {I.T.Absent, To});
  return I.withCell(I.emptyValue(To), [&](Term Place) {
    llvm::SmallVector<Operand> All = {{Place, To, true}};
    llvm::append_range(All, Arguments.drop_back());
    I.call(F, All, {I.T.Absent, To});
    return I.read(Place);
  });
}

static Term toOptional(Interpreter &I, ArrayRef<Operand> Arguments,
                       TypeRef To) {
  Terms &T = I.T;
  const Operand &From = Arguments.front();
  if (Arguments.size() != 1 || !From.Type.is(TypeKind::Optional) ||
      (To.part().is(TypeKind::Optional) &&
       !From.Type.part().is(TypeKind::Other)))
    return makeOptional(T, T.True, convert(I, Arguments, To.part()));
  if (From.Type.part().is(TypeKind::Other))
    return I.emptyValue(To);
  Term Value = I.get(From);
  if (From.Type.part()->Kind == To.part()->Kind)
    return Value;
  return makeOptional(
      T, hasValue(T, Value),
      convert(I, Operand{valueOf(T, Value), From.Type.part()}, To.part()));
}

static Term toList(Interpreter &I, ArrayRef<Operand> Arguments, TypeRef To) {
  Terms &T = I.T;
  const Operand &From = Arguments.front();
  Term Value = I.get(From);
  bool IsElement =
      Arguments.size() == 1 && From.IsPlace && From.Type == To.part();
  if (From.Type.is(TypeKind::List) && !IsElement) {
    if (Value->is(TermKind::Data) && From.Type->Name != To->Name)
      return T.list(T.sizeOf(Value), pointees(I, Value));
    if (From.Type.part()->Kind == To.part()->Kind)
      return Value;
    return T.generate(T.sizeOf(Value), [&](Term Index) {
      return convert(I, Operand{T.element(Value, Index), From.Type.part()},
                     To.part());
    });
  }
  if (From.Type.is(TypeKind::Pointer) && Arguments.size() == 2) {
    // A view of a tensor's memory, unlike a copy of it, still points there.
    if (Arguments[1].Type.isArithmetic() && Value->is(TermKind::Data))
      return Value;
    Term Second = I.get(Arguments[1]);
    return rangeOf(I, Value,
                   Arguments[1].Type.isArithmetic() ? I.offset(Value, Second)
                                                    : Second);
  }
  if (From.Type.isArithmetic() && !IsElement) {
    Term Filler = convert(I, Arguments.drop_front(), To.part());
    return T.generate(T.toNumber(Value), [&](Term) { return Filler; });
  }
  return T.list(convert(I, From, To.part()));
}

static Term toMap(Interpreter &I, const Operand &From) {
  Terms &T = I.T;
  Term Pairs = I.get(From);
  Term Size = T.sizeOf(Pairs);
  if (!From.Type.is(TypeKind::List) || !Size->is(TermKind::Number))
    return T.opaque(Pairs);
  Term Map = T.list({});
  for (int64_t N = 0; N < Size->Number; ++N) {
    Term Pair = T.element(Pairs, T.number(N));
    Map = T.withElement(Map, T.member(Pair, "first"), T.member(Pair, "second"));
  }
  return Map;
}

static Term toRecord(Interpreter &I, ArrayRef<Operand> Arguments, TypeRef To) {
  Terms &T = I.T;
  const Operand &From = Arguments.front();
  bool IsWhole = Arguments.size() == 1 && From.Type->Kind == To->Kind;
  if (IsWhole &&
      (To.is(TypeKind::Record) ? From.Type->Name == To->Name : From.Type == To))
    return I.get(From);

  llvm::SmallVector<Operand> Parts(Arguments);
  if (IsWhole && To.is(TypeKind::Tuple) &&
      From.Type->Parts.size() == To->Parts.size()) {
    Term Whole = I.get(From);
    Parts.clear();
    for (size_t N = 0; N != To->Parts.size(); ++N)
      Parts.push_back({T.member(Whole, To.partName(N)), From.Type.part(N)});
  }
  if (Parts.size() > To->Parts.size())
    return nullptr;
  Term Value = I.emptyValue(To);
  for (auto [N, Part] : llvm::enumerate(Parts))
    Value = T.withMember(Value, To.partName(N), convert(I, Part, To.part(N)));
  return Value;
}

static Term toCallable(Interpreter &I, ArrayRef<Operand> Arguments,
                       TypeRef To) {
  for (const Operand &A : Arguments)
    if (A.Value->is(TermKind::Function) || A.Type.is(TypeKind::Callable))
      return I.get(A);
  const Operand &From = Arguments.front();
  if (Term Function = asFunction(I, From))
    return Function;
  if (From.Type.is(TypeKind::Record) && !From.Type->Parts.empty())
    return I.callOpaque(From, {I.T.Absent, To},
                        "it is not known which function '" + To->Name +
                            "' is given");
  return I.get(From);
}

static Term toVariant(Interpreter &I, ArrayRef<Operand> Arguments, TypeRef To) {
  Terms &T = I.T;
  const Operand &From = Arguments.front();
  if (From.Type.is(TypeKind::Variant))
    return I.get(From);
  // It takes one of the alternatives that are most like it.
  auto Likeness = [&](size_t N) {
    TypeRef Part = To.part(N);
    return std::tuple(Part.holdsTensors() == From.Type.holdsTensors(),
                      Part->Kind == From.Type->Kind, Part == From.Type);
  };
  auto All = llvm::seq(To->Parts.size());
  auto Best = *llvm::max_element(llvm::map_to_vector(All, Likeness));
  Term Value = nullptr;
  for (size_t N : All) {
    if (Likeness(N) != Best)
      continue;
    Term One = T.record({{AlternativeField, T.number(static_cast<int64_t>(N))},
                         {To.partName(N), convert(I, Arguments, To.part(N))}});
    Value = Value ? T.ite(I.freshCondition(), One, Value) : One;
  }
  return Value;
}

Term tensorAt(Interpreter &I, Term Pointer) {
  return I.T.map(I.T.toNumber(Pointer), [&](Term Leaf) {
    return Leaf->is(TermKind::Data) ? Leaf->operand(0)
                                    : I.fresh(Role::UnknownPointer);
  });
}

static Term convertOne(Interpreter &I, const Operand &From, TypeRef To) {
  Terms &T = I.T;
  Term Value = I.get(From);
  switch (To->Kind) {
  case TypeKind::Bool:
    if (From.Type.is(TypeKind::Optional))
      return hasValue(T, Value);
    return From.Type.is(TypeKind::Record) || From.Type.is(TypeKind::String)
               ? nullptr
               : T.toCondition(Value);
  case TypeKind::Tensor:
    if (From.Type.is(TypeKind::Optional))
      return T.ite(hasValue(T, Value), valueOf(T, Value), undefinedTensor(T));
    if (Value->is(TermKind::Data) || From.Type.isArithmetic())
      return tensorAt(I, Value);
    if (!From.Type.is(TypeKind::Pointer))
      return From.Type.isPlain() ? I.fresh(Role::UnknownPointer) : Value;
    return From.Type.part().is(TypeKind::Tensor) ? I.load(Value, To)
                                                 : tensorAt(I, Value);
  case TypeKind::Owner:
    if (From.IsPlace && From.Type.is(TypeKind::Owner) && To->NeedsCleanup)
      I.write(From.Value, T.number(0));
    return Value;
  case TypeKind::Pointer:
    if (From.IsPlace && To.has(model::Trait::Reference) &&
        !From.Type.has(model::Trait::Reference))
      return From.Value;
    if (From.Type.is(TypeKind::List) && From.IsPlace)
      return I.elementPlace(From.Value, T.number(0));
    return Value;
  case TypeKind::String:
    return From.Type.isArithmetic() ? nullptr : Value;
  case TypeKind::Integer:
  case TypeKind::Float:
  case TypeKind::DeviceType:
    return From.Type->Kind == To->Kind || Value->IsScalar ? Value : nullptr;
  default:
    return Value;
  }
}

static Term convertByKind(Interpreter &I, ArrayRef<Operand> Arguments,
                          TypeRef To) {
  if (To.isGuard())
    return openGuard(I, Arguments, To);
  if (Arguments.empty())
    return I.emptyValue(To);
  switch (To->Kind) {
  case TypeKind::Optional:
    return toOptional(I, Arguments, To);
  case TypeKind::List:
    return toList(I, Arguments, To);
  case TypeKind::Map:
    return Arguments.front().Type == To ? I.get(Arguments.front())
                                        : toMap(I, Arguments.front());
  case TypeKind::Record:
    if (Term Constructed = construct(I, Arguments, To))
      return Constructed;
    return toRecord(I, Arguments, To);
  case TypeKind::Tuple:
    return toRecord(I, Arguments, To);
  case TypeKind::Callable:
    return toCallable(I, Arguments, To);
  case TypeKind::Variant:
    return toVariant(I, Arguments, To);
  case TypeKind::Device:
  case TypeKind::Options:
    return deviceFrom(I, Arguments);
  case TypeKind::Stream:
    return I.get(Arguments.back());
  case TypeKind::Owner:
    if (launchesWhenCalled(I, Operand{I.T.Absent, To}) ||
        llvm::any_of(Arguments.drop_front(), [&](const Operand &A) {
          return launchesWhenCalled(I, A);
        }))
      I.doubt("it is not known when a deleter that launches runs");
    return convertOne(I, Arguments.front(), To);
  default:
    return convertOne(I, Arguments.front(), To);
  }
}

Term convert(Interpreter &I, ArrayRef<Operand> All, TypeRef To) {
  llvm::SmallVector<Operand> Arguments;
  bool IsInPlace = false;
  for (const Operand &Given : All) {
    Operand A = To.holdsPointers() ? Given : I.unwrap(Given);
    bool IsTag = A.Type.is(TypeKind::Record) &&
                 model::hasTrait(A.Type->Name, model::Trait::Tag);
    IsInPlace |= IsTag;
    if (!IsTag)
      Arguments.push_back(A);
  }
  if (IsInPlace && To.is(TypeKind::Optional))
    return makeOptional(I.T, I.T.True, convert(I, Arguments, To.part()));
  if (Term Value = convertByKind(I, Arguments, To))
    return Value;

  llvm::SmallVector<Term> Carried;
  for (const Operand &A : Arguments)
    if (Term Value = markUnknownPointers(I, I.get(A), A.Type, PointerUse::Host);
        !Value->IsPointerFree || A.Type.holdsTensors())
      Carried.push_back(Value);
  return Carried.empty() || To.isArithmetic()
             ? I.fresh(To.holdsTensors() ? Role::UnknownPointer : Role::Unknown)
             : I.T.opaque(Carried);
}

} // namespace samedev::analysis
