#include "checks/analysis/domain/Tensors.h"

namespace samedev::analysis {

using enum TermKind;

Term makeTensor(Terms &T, const TensorParts &P) {
  return T.object(role::Tensor,
                  {P.Identity, P.Storage, P.Type, P.Index, P.IsDefined,
                   P.MayHaveData, P.IsPinned, P.IsMadeDense, P.PlacedAt});
}

Term pointerInto(Terms &T, const TensorParts &Parts) {
  return T.make(Data, makeTensor(T, Parts));
}

Term undefinedTensor(Terms &T) {
  TensorParts Parts = hostTensor(T, T.symbol(role::Pure, "undefined tensor"));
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
  if (Leaf->is(role::Tensor)) {
    llvm::ArrayRef<Term> P = Leaf->Operands;
    return {P[0], P[1], P[2], P[3], P[4], P[5], P[6], P[7], P[8]};
  }
  if (!Leaf->is(Symbol))
    Leaf = T.symbol(role::UnknownPointer, "", Leaf);

  auto Ask = [&](llvm::StringRef Question) {
    return T.toCondition(T.symbol(role::Pure, Question, Leaf));
  };
  Term Index = T.symbol(role::Device, "", Leaf);
  Term Type =
      T.ite(isGpu(T, Index), T.number(CudaType),
            T.ite(Ask("is_meta"), T.number(MetaType), T.number(CpuType)));
  return {Leaf,
          Leaf,
          Type,
          Index,
          T.toCondition(T.symbol(role::Defined, "", Leaf)),
          T.True,
          T.mkAnd(T.mkNot(isGpu(T, Index)), Ask("is_pinned")),
          T.False,
          T.number(-1)};
}

Term partOf(Terms &T, Term Whole, Term TensorParts::*Part) {
  return T.map(T.toNumber(Whole),
               [&](Term Leaf) { return partsOf(T, Leaf).*Part; });
}

Term relaidOut(Terms &T, Term Identity, Term Layout) {
  return T.symbol(role::RelaidOut, "", {shapeOf(Identity), Layout});
}

Term resizedBy(Terms &T, Term Identity, Term Resizing) {

  if (Identity->is(role::RelaidOut))
    return relaidOut(T, resizedBy(T, shapeOf(Identity), Resizing),
                     Identity->operand(1));
  bool IsResized = Identity->is(role::Resized);
  return T.symbol(role::Resized, "",
                  {IsResized ? Identity->operand(0) : Identity, Resizing});
}

Term shapeOf(Term Identity) {
  return Identity->is(role::RelaidOut) ? Identity->operand(0) : Identity;
}

Term numel(Terms &T, Term Identity) {
  return T.symbol(role::Size, "numel", shapeOf(Identity));
}

Term rankOf(Terms &T, Term Identity) {
  return T.symbol(role::Size, "dim", shapeOf(Identity));
}

Term hasData(Terms &T, const TensorParts &P) {
  return T.mkAnd(T.mkAnd(P.MayHaveData, T.toCondition(numel(T, P.Identity))),
                 T.mkNot(T.equal(P.Type, T.number(MetaType))));
}

Term isDense(Terms &T, const TensorParts &P) {
  return T.mkOr(P.IsMadeDense,
                T.toCondition(T.symbol(role::Pure, "is dense", P.Identity)));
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

Term callerTensorOf(Term Device) {
  if (!Device->is(role::Device) ||
      !rootOf(Device->operand(0))->is(role::Argument))
    return nullptr;
  return Device->operand(0);
}

static Term withoutIndices(Terms &T, Term Path, bool KeepNumbers) {
  if (!Path->is(role::Member) && !Path->is(role::Element))
    return Path;
  Term Whole = withoutIndices(T, Path->operand(0), KeepNumbers);
  if (Path->is(role::Member))
    return T.member(Whole, Path->Name);
  Term Index = Path->operand(1);
  return T.symbol(role::Element, "",
                  {Whole, KeepNumbers && Index->is(Number) ? Index : T.Absent});
}

Term signatureOf(Terms &T, Term Path) { return withoutIndices(T, Path, true); }
Term slotOf(Terms &T, Term Path) { return withoutIndices(T, Path, false); }

bool isOneUnknownElement(Term Path) {
  for (; Path != rootOf(Path); Path = Path->operand(0))
    if (Path->is(role::Element) && !Path->operand(1)->is(Number) &&
        Path->operand(1)->Mentions == 0)
      return true;
  return false;
}

std::string nameOf(Term Path) {
  if (!Path->is(role::Member) && !Path->is(role::Element))
    return Path->Name.str();
  std::string Whole = nameOf(Path->operand(0));
  if (Path->is(role::Element) || Path->Name == ValueField)
    return Whole;
  return Whole == "this" ? Path->Name.str() : Whole + "." + Path->Name.str();
}

} // namespace samedev::analysis
