#include "checks/analysis/effects/Conversions.h"
#include "checks/analysis/effects/Effects.h"
#include "checks/analysis/pointers/Escapes.h"
#include "checks/analysis/pointers/Provenance.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace samedev::analysis {

using facts::TypeKind;
using llvm::ArrayRef;

/// Lowering passes the constructor last, if it is one that does anything.
static Term construct(RunContext &R, ArrayRef<Operand> Arguments, TypeRef To) {
  if (Arguments.empty() || !Arguments.back().Value->is(TermKind::Function))
    return nullptr;
  const LinkedFunction &F = R.P.function(Arguments.back().Value->Number);
  if (!F->IsConstructor)
    return nullptr;
  if (!F->HasObject)
    return R.Exec.call(F, Arguments.drop_back(), {R.T.Absent, To});
  return R.M.withCell(emptyValue(R, To), [&](Term Place) {
    llvm::SmallVector<Operand> All = {{Place, To, true}};
    llvm::append_range(All, Arguments.drop_back());
    R.Exec.call(F, All, {R.T.Absent, To});
    return R.M.read(Place);
  });
}

static Term toOptional(RunContext &R, ArrayRef<Operand> Arguments, TypeRef To) {
  Terms &T = R.T;
  const Operand &From = Arguments.front();
  if (Arguments.size() != 1 || !From.Type.is(TypeKind::Optional) ||
      (To.part().is(TypeKind::Optional) &&
       !From.Type.part().is(TypeKind::Other)))
    return makeOptional(T, T.True, convert(R, Arguments, To.part()));
  if (From.Type.part().is(TypeKind::Other))
    return emptyValue(R, To);
  Term Value = get(R, From);
  if (From.Type.part()->Kind == To.part()->Kind)
    return Value;
  return makeOptional(
      T, hasValue(T, Value),
      convert(R, Operand{valueOf(T, Value), From.Type.part()}, To.part()));
}

static Term toList(RunContext &R, ArrayRef<Operand> Arguments, TypeRef To) {
  Terms &T = R.T;
  const Operand &From = Arguments.front();
  Term Value = get(R, From);
  bool IsElement =
      Arguments.size() == 1 && From.IsPlace && From.Type == To.part();
  if (From.Type.is(TypeKind::List) && !IsElement) {
    if (Value->is(TermKind::Data) && From.Type->Name != To->Name)
      return T.list(T.sizeOf(Value), pointees(R, Value));
    if (From.Type.part()->Kind == To.part()->Kind)
      return Value;
    return T.generate(T.sizeOf(Value), [&](Term Index) {
      return convert(R, Operand{T.element(Value, Index), From.Type.part()},
                     To.part());
    });
  }
  if (From.Type.is(TypeKind::Pointer) && Arguments.size() == 2) {
    // A view of a tensor's memory, unlike a copy of it, still points there.
    if (Arguments[1].Type.isArithmetic() && Value->is(TermKind::Data))
      return Value;
    Term Second = get(R, Arguments[1]);
    return rangeOf(R, Value,
                   Arguments[1].Type.isArithmetic() ? R.M.offset(Value, Second)
                                                    : Second);
  }
  if (From.Type.isArithmetic() && !IsElement) {
    Term Filler = convert(R, Arguments.drop_front(), To.part());
    return T.generate(T.toNumber(Value), [&](Term) { return Filler; });
  }
  return T.list(convert(R, From, To.part()));
}

static Term toMap(RunContext &R, const Operand &From) {
  Terms &T = R.T;
  Term Pairs = get(R, From);
  Term Size = T.sizeOf(Pairs);
  if (!From.Type.is(TypeKind::List) || !Size->is(TermKind::Number))
    return T.opaque(Pairs);
  Term Map = T.list({});
  for (int64_t N = 0; N < Size->Number; ++N) {
    Term Pair = T.element(Pairs, T.number(N));
    Map = T.withElement(Map, T.member(Pair, FirstField),
                        T.member(Pair, SecondField));
  }
  return Map;
}

static Term toRecord(RunContext &R, ArrayRef<Operand> Arguments, TypeRef To) {
  Terms &T = R.T;
  const Operand &From = Arguments.front();
  bool IsWhole = Arguments.size() == 1 && From.Type->Kind == To->Kind;
  if (IsWhole &&
      (To.is(TypeKind::Record) ? From.Type->Name == To->Name : From.Type == To))
    return get(R, From);

  llvm::SmallVector<Operand> Parts(Arguments);
  if (IsWhole && To.is(TypeKind::Tuple) &&
      From.Type->Parts.size() == To->Parts.size()) {
    Term Whole = get(R, From);
    Parts.clear();
    for (size_t N = 0; N != To->Parts.size(); ++N)
      Parts.push_back({T.member(Whole, To.partName(N)), From.Type.part(N)});
  }
  if (Parts.size() > To->Parts.size())
    return nullptr;
  Term Value = emptyValue(R, To);
  for (auto [N, Part] : llvm::enumerate(Parts))
    Value = T.withMember(Value, To.partName(N), convert(R, Part, To.part(N)));
  return Value;
}

static Term toCallable(RunContext &R, ArrayRef<Operand> Arguments, TypeRef To) {
  for (const Operand &A : Arguments)
    if (A.Value->is(TermKind::Function) || A.Type.is(TypeKind::Callable))
      return get(R, A);
  const Operand &From = Arguments.front();
  if (Term Function = asFunction(R, From))
    return Function;
  if (From.Type.is(TypeKind::Record) && !From.Type->Parts.empty())
    return callOpaque(R, From, {R.T.Absent, To},
                      "it is not known which function '" + To->Name +
                          "' is given");
  return get(R, From);
}

static Term toVariant(RunContext &R, ArrayRef<Operand> Arguments, TypeRef To) {
  Terms &T = R.T;
  const Operand &From = Arguments.front();
  if (From.Type.is(TypeKind::Variant))
    return get(R, From);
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
                         {To.partName(N), convert(R, Arguments, To.part(N))}});
    Value = Value ? T.ite(R.M.freshCondition(), One, Value) : One;
  }
  return Value;
}

Term tensorAt(RunContext &R, Term Pointer) {
  return R.T.map(R.T.toNumber(Pointer), [&](Term Leaf) {
    return Leaf->is(TermKind::Data) ? Leaf->operand(0)
                                    : R.M.fresh(role::UnknownPointer);
  });
}

static Term convertOne(RunContext &R, const Operand &From, TypeRef To) {
  Terms &T = R.T;
  Term Value = get(R, From);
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
      return tensorAt(R, Value);
    if (!From.Type.is(TypeKind::Pointer))
      return From.Type.isPlain() ? R.M.fresh(role::UnknownPointer) : Value;
    return From.Type.part().is(TypeKind::Tensor) ? load(R, Value, To)
                                                 : tensorAt(R, Value);
  case TypeKind::Owner:
    if (From.IsPlace && From.Type.is(TypeKind::Owner) && To->NeedsCleanup)
      R.M.write(From.Value, T.number(0));
    return Value;
  case TypeKind::Pointer:
    if (From.IsPlace && To.has(Trait::Reference) &&
        !From.Type.has(Trait::Reference))
      return From.Value;
    if (From.Type.is(TypeKind::List) && From.IsPlace)
      return R.M.elementPlace(From.Value, T.number(0));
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

static Term convertByKind(RunContext &R, ArrayRef<Operand> Arguments,
                          TypeRef To) {
  if (To.isGuard())
    return openGuard(R, Arguments, To);
  if (Arguments.empty())
    return emptyValue(R, To);
  switch (To->Kind) {
  case TypeKind::Optional:
    return toOptional(R, Arguments, To);
  case TypeKind::List:
    return toList(R, Arguments, To);
  case TypeKind::Map:
    return Arguments.front().Type == To ? get(R, Arguments.front())
                                        : toMap(R, Arguments.front());
  case TypeKind::Record:
    if (Term Constructed = construct(R, Arguments, To))
      return Constructed;
    return toRecord(R, Arguments, To);
  case TypeKind::Tuple:
    return toRecord(R, Arguments, To);
  case TypeKind::Callable:
    return toCallable(R, Arguments, To);
  case TypeKind::Variant:
    return toVariant(R, Arguments, To);
  case TypeKind::Device:
  case TypeKind::Options:
    return deviceFrom(R, Arguments);
  case TypeKind::Stream:
    return get(R, Arguments.back());
  case TypeKind::Owner:
    if (launchesWhenCalled(R, Operand{R.T.Absent, To}) ||
        llvm::any_of(Arguments.drop_front(), [&](const Operand &A) {
          return launchesWhenCalled(R, A);
        }))
      R.Log.doubt("it is not known when a deleter that launches runs");
    return convertOne(R, Arguments.front(), To);
  default:
    return convertOne(R, Arguments.front(), To);
  }
}

Term convert(RunContext &R, ArrayRef<Operand> All, TypeRef To) {
  llvm::SmallVector<Operand> Arguments;
  bool IsInPlace = false;
  for (const Operand &Given : All) {
    Operand A = To.holdsPointers() ? Given : unwrap(R, Given);
    bool IsTag = A.Type.is(TypeKind::Record) &&
                 model::hasTrait(A.Type->Name, Trait::Tag);
    IsInPlace |= IsTag;
    if (!IsTag)
      Arguments.push_back(A);
  }
  if (IsInPlace && To.is(TypeKind::Optional))
    return makeOptional(R.T, R.T.True, convert(R, Arguments, To.part()));
  if (Term Value = convertByKind(R, Arguments, To))
    return Value;

  llvm::SmallVector<Term> Carried;
  for (const Operand &A : Arguments)
    if (Term Value =
            markUnknownPointers(R, get(R, A), A.Type, PointerUse::Host);
        !Value->IsPointerFree || A.Type.holdsTensors())
      Carried.push_back(Value);
  return Carried.empty() || To.isArithmetic()
             ? R.M.fresh(To.holdsTensors() ? role::UnknownPointer
                                           : role::Unknown)
             : R.T.opaque(Carried);
}

} // namespace samedev::analysis
