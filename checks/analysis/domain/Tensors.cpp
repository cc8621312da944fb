#include "checks/analysis/domain/Tensors.h"

namespace samedev::analysis {

using enum TermKind;

static constexpr llvm::StringLiteral HasValueField = "(has value)";

Term makeTensor(Terms &T, const TensorParts &P) {
  return T.make(Tensor, {P.Identity, P.Storage, P.Type, P.Index, P.IsDefined,
                         P.MayHaveData, P.IsPinned, P.IsMadeDense, P.PlacedAt});
}

Term pointerInto(Terms &T, const TensorParts &Parts) {
  return T.make(Data, makeTensor(T, Parts));
}

Term undefinedTensor(Terms &T) {
  TensorParts Parts = hostTensor(T, T.symbol(Role::Pure, "undefined tensor"));
  Parts.IsDefined = Parts.MayHaveData = T.False;
  return makeTensor(T, Parts);
}

TensorParts hostTensor(Terms &T, Term Identity) {
  return {Identity, Identity, T.number(CpuType), T.number(-1), T.True, T.True,
          T.False,  T.True,   T.number(-1)};
}

Term isGpu(Terms &T, Term Index) { return T.mkNot(T.less(Index, T.number(0))); }

TensorParts partsOf(Terms &T, Term Leaf) {
  if (Leaf->is(Record))
    Leaf = Leaf->operand(0);
  if (Leaf->is(Number))
    Leaf = undefinedTensor(T);
  if (Leaf->is(Tensor)) {
    llvm::ArrayRef<Term> P = Leaf->Operands;
    return {P[0], P[1], P[2], P[3], P[4], P[5], P[6], P[7], P[8]};
  }
  if (!Leaf->is(Symbol))
    Leaf = T.symbol(Role::UnknownPointer, "", Leaf);

  auto Ask = [&](llvm::StringRef Question) {
    return T.toCondition(T.symbol(Role::Pure, Question, Leaf));
  };
  Term Index = T.symbol(Role::Device, "", Leaf);
  Term Type =
      T.ite(isGpu(T, Index), T.number(CudaType),
            T.ite(Ask("is_meta"), T.number(MetaType), T.number(CpuType)));
  return {Leaf,
          Leaf,
          Type,
          Index,
          T.toCondition(T.symbol(Role::Defined, "", Leaf)),
          T.True,
          T.mkAnd(T.mkNot(isGpu(T, Index)), Ask("is_pinned")),
          T.False,
          T.number(-1)};
}

Term partOf(Terms &T, Term Whole, Term TensorParts::*Part) {
  return T.map(T.toNumber(Whole),
               [&](Term Leaf) { return partsOf(T, Leaf).*Part; });
}

static constexpr llvm::StringLiteral RelaidOut = "relaid out";

Term relaidOut(Terms &T, Term Identity, Term Layout) {
  return T.symbol(Role::Pure, RelaidOut, {shapeOf(Identity), Layout});
}

Term resizedBy(Terms &T, Term Identity, Term Resizing) {
  constexpr llvm::StringLiteral Resized = "resized";
  if (Identity->Name == RelaidOut)
    return relaidOut(T, resizedBy(T, shapeOf(Identity), Resizing),
                     Identity->operand(1));
  bool IsResized = Identity->is(Role::Pure) && Identity->Name == Resized;
  return T.symbol(Role::Pure, Resized,
                  {IsResized ? Identity->operand(0) : Identity, Resizing});
}

Term shapeOf(Term Identity) {
  return Identity->Name == RelaidOut ? Identity->operand(0) : Identity;
}

Term numel(Terms &T, Term Identity) {
  return T.symbol(Role::Size, "numel", shapeOf(Identity));
}

Term rankOf(Terms &T, Term Identity) {
  return T.symbol(Role::Size, "dim", shapeOf(Identity));
}

Term hasData(Terms &T, const TensorParts &P) {
  return T.mkAnd(T.mkAnd(P.MayHaveData, T.toCondition(numel(T, P.Identity))),
                 T.mkNot(T.equal(P.Type, T.number(MetaType))));
}

Term isDense(Terms &T, const TensorParts &P) {
  return T.mkOr(P.IsMadeDense,
                T.toCondition(T.symbol(Role::Pure, "is dense", P.Identity)));
}

Term makeDevice(Terms &T, Term Type, Term Index) {
  return T.record({{"type", Type},
                   {"index", Index},
                   {"pinned", T.False},
                   {HasOwnIndexField, T.False}});
}

Term deviceOfTensor(Terms &T, Term Whole) {
  return T.withMember(makeDevice(T, partOf(T, Whole, &TensorParts::Type),
                                 partOf(T, Whole, &TensorParts::Index)),
                      HasOwnIndexField, T.True);
}

Term deviceOfIndex(Terms &T, Term Index) {
  return makeDevice(
      T, T.ite(isGpu(T, Index), T.number(CudaType), T.number(CpuType)), Index);
}

Term makeOptional(Terms &T, Term HasValue, Term Value) {
  return T.record({{HasValueField, HasValue}, {ValueField, Value}});
}

Term hasValue(Terms &T, Term Optional) {
  return T.toCondition(T.member(Optional, HasValueField));
}

Term valueOf(Terms &T, Term Optional) { return T.member(Optional, ValueField); }

Term holdsAlternative(Terms &T, Term Variant, size_t Which) {
  return T.equal(T.member(Variant, AlternativeField),
                 T.number(static_cast<int64_t>(Which)));
}

static constexpr llvm::StringLiteral Position = "position";
static constexpr llvm::StringLiteral KeyAt = "key at";

/// The caller's map that this one was made from, or null.
static Term callersMap(Term Map) {
  while (Map->is(List) || Map->is(Update) || Map->is(Ite))
    Map = Map->operand(Map->is(Update) ? 0 : 1);
  return rootOf(Map)->is(Role::Argument) ? Map : nullptr;
}

bool isByPosition(Term Map) { return callersMap(Map); }

Term indexOfKey(Terms &T, Term Map, Term Key) {
  Term Whole = callersMap(Map);
  if (!Whole)
    return Key;
  if (Key->is(Role::Pure) && Key->Name == KeyAt && Key->operand(0) == Whole)
    return Key->operand(1);
  return T.symbol(Role::Size, Position, {Whole, T.toNumber(Key)});
}

Term keyAt(Terms &T, Term Map, Term Index) {
  if (!isByPosition(Map))
    return Index;
  return Index->is(Role::Size) && Index->Name == Position
             ? Index->operand(1)
             : T.symbol(Role::Pure, KeyAt, {callersMap(Map), Index});
}

Term callerTensorOf(Term Device) {
  if (!Device->is(Role::Device) ||
      !rootOf(Device->operand(0))->is(Role::Argument))
    return nullptr;
  return Device->operand(0);
}

static Term withoutIndices(Terms &T, Term Path, bool KeepNumbers) {
  if (!Path->is(Role::Member) && !Path->is(Role::Element))
    return Path;
  Term Whole = withoutIndices(T, Path->operand(0), KeepNumbers);
  if (Path->is(Role::Member))
    return T.member(Whole, Path->Name);
  Term Index = Path->operand(1);
  return T.symbol(Role::Element, "",
                  {Whole, KeepNumbers && Index->is(Number) ? Index : T.Absent});
}

Term signatureOf(Terms &T, Term Path) { return withoutIndices(T, Path, true); }
Term slotOf(Terms &T, Term Path) { return withoutIndices(T, Path, false); }

bool isOneUnknownElement(Term Path) {
  for (; Path != rootOf(Path); Path = Path->operand(0))
    if (Path->is(Role::Element) && !Path->operand(1)->is(Number) &&
        Path->operand(1)->Mentions == 0)
      return true;
  return false;
}

std::string nameOf(Term Path) {
  if (!Path->is(Role::Member) && !Path->is(Role::Element))
    return Path->Name.str();
  std::string Whole = nameOf(Path->operand(0));
  if (Path->is(Role::Element) || Path->Name == ValueField)
    return Whole;
  return Whole == "this" ? Path->Name.str() : Whole + "." + Path->Name.str();
}

} // namespace samedev::analysis
