// Questions about a tensor that have several spellings, or that bear on whether
// it has data. A check and a use may each spell their condition differently.

#include "checks/analysis/Tensors.h"
#include "checks/analysis/effects/LibraryCall.h"

namespace samedev::analysis {

using model::Effect;

Term metadataEffect(LibraryCall &C) {
  Terms &T = C.T;
  auto Part = [&](Term TensorParts::*Which) {
    return partOf(T, C.value(0), Which);
  };
  auto OfShape = [&](llvm::function_ref<Term(Term)> Answer) {
    return C.yield(T.map(Part(&TensorParts::Identity), [&](Term Identity) {
      return Answer(shapeOf(Identity));
    }));
  };
  auto Rank = [&](Term Shape) { return T.symbol(Role::Size, "dim", Shape); };
  auto Extent = [&](Term Shape, Term Dimension) {
    return T.symbol(Role::Extent, "", {Shape, T.toNumber(Dimension)});
  };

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
      return T.choice(T.toCondition(numel(T, Shape)),
                      T.sum(T.symbol(Role::Size, "bytes", Shape), T.number(1)),
                      T.number(0));
    });
  case Effect::Rank:
    return OfShape(Rank);
  case Effect::Extent:
    return OfShape([&](Term Shape) { return Extent(Shape, C.value(1)); });
  case Effect::Extents:
    return OfShape([&](Term Shape) {
      Term Index = T.make(TermKind::Variable, {}, 0, "dimension");
      return T.list(Rank(Shape),
                    T.make(TermKind::Lambda, {Index, Extent(Shape, Index)}));
    });
  case Effect::Dtype:
    return OfShape(
        [&](Term Shape) { return T.symbol(Role::Pure, "dtype", Shape); });
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis
