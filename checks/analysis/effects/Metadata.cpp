// Questions about a tensor that have several spellings, or that bear on whether
// it has data. A check and a use may each spell their condition differently.

#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/state/Resizing.h"

namespace samedev::analysis {

using model::Effect;

Term metadataEffect(LibraryCall &C) {
  Terms &T = C.T;
  auto Part = [&](Term TensorParts::*Which) {
    return partOf(T, withPresentShape(C.I, T.toNumber(C.value(0))), Which);
  };
  auto OfShape = [&](llvm::function_ref<Term(Term)> Answer) {
    return C.yield(T.map(Part(&TensorParts::Identity), [&](Term Identity) {
      return Answer(shapeOf(Identity));
    }));
  };
  auto Rank = [&](Term Shape) { return rankOf(T, Shape); };
  auto Extent = [&](Term Shape, Term Dimension) {
    return T.symbol(Role::Extent, "", {Shape, T.toNumber(Dimension)});
  };

  Term AnyDimension = T.make(TermKind::Variable, {}, 0, "dimension");
  auto ByDimension = [&](Term Shape, Term Each) {
    Term List =
        T.list(Rank(Shape), T.make(TermKind::Lambda, {AnyDimension, Each}));
    return C.Result.Type.is(facts::TypeKind::Pointer)
               ? C.I.elementPlace(C.I.box(List), T.number(0))
               : List;
  };

  if (C.F.Effect == Effect::Strides ||
      (!C.I.Counters.empty() &&
       (C.F.Effect == Effect::IsDense || C.F.Effect == Effect::Stride)))
    for (Term Identity : leaves(Part(&TensorParts::Identity)))
      C.I.LayoutsSeen.insert(slotOf(T, Identity));

  switch (C.F.Effect) {
  case Effect::IsDefined:
    for (Term Leaf : leaves(C.value(0)))
      if (Leaf->is(TermKind::Symbol))
        C.I.Z.allowUndefined(Leaf);
    return Part(&TensorParts::IsDefined);
  case Effect::IsPinned:
    return Part(&TensorParts::IsPinned);
  case Effect::Numel:
    return OfShape([&](Term Shape) { return numel(T, Shape); });
  case Effect::Bytes:
    return OfShape([&](Term Shape) {
      return T.ite(T.toCondition(numel(T, Shape)),
                   T.sum(T.symbol(Role::Size, "bytes", Shape), T.number(1)),
                   T.number(0));
    });
  case Effect::Rank:
    return OfShape(Rank);
  case Effect::Extent:
    return OfShape([&](Term Shape) { return Extent(Shape, C.value(1)); });
  case Effect::Extents:
    return OfShape([&](Term Shape) {
      return ByDimension(Shape, Extent(Shape, AnyDimension));
    });
  case Effect::Stride:
  case Effect::Strides:
    return C.yield(T.map(Part(&TensorParts::Identity), [&](Term Identity) {
      if (C.F.Effect == Effect::Stride)
        return T.symbol(Role::Stride, "", {Identity, T.toNumber(C.value(1))});
      Term All =
          ByDimension(shapeOf(Identity),
                      T.symbol(Role::Stride, "", {Identity, AnyDimension}));
      // DLPack leaves out the strides of a contiguous tensor.
      return C.Result.Type.is(facts::TypeKind::Pointer)
                 ? T.ite(T.mkAnd(isDense(T, partsOf(T, Identity)),
                                 T.toCondition(T.symbol(
                                     Role::Pure, "no strides", Identity))),
                         T.number(0), All)
                 : All;
    }));
  case Effect::IsDense:
    return T.mkAnd(T.toCondition(plainEffect(C)),
                   T.map(T.toNumber(C.value(0)), [&](Term Leaf) {
                     return isDense(T, partsOf(T, Leaf));
                   }));
  case Effect::Dtype:
    return OfShape(
        [&](Term Shape) { return T.symbol(Role::Pure, "dtype", Shape); });
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis
