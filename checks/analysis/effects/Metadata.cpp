// Questions about a tensor that have several spellings, or that bear on whether
// it has data. A check and a use may each spell their condition differently.

#include "checks/analysis/effects/Effects.h"
#include "checks/analysis/values/Resizing.h"

namespace samedev::analysis {

static Term presentPart(LibraryCall &C, Term TensorParts::*Which) {
  return partOf(C.T, withPresentShape(C.M, C.T.toNumber(C.value(0))), Which);
}

static Term ofShape(LibraryCall &C, llvm::function_ref<Term(Term)> Answer) {
  return C.yield(
      C.T.map(presentPart(C, &TensorParts::Identity),
              [&](Term Identity) { return Answer(shapeOf(Identity)); }));
}

static Term extentOf(Terms &T, Term Shape, Term Dimension) {
  return T.symbol(role::Extent, "", {Shape, T.toNumber(Dimension)});
}

static Term anyDimension(Terms &T) {
  return T.make(TermKind::Variable, {}, 0, "dimension");
}

static Term byDimension(LibraryCall &C, Term Shape, Term Each) {
  Terms &T = C.T;
  Term List = T.list(rankOf(T, Shape),
                     T.make(TermKind::Lambda, {anyDimension(T), Each}));
  return C.Result.Type.is(facts::TypeKind::Pointer)
             ? C.M.elementPlace(C.M.box(List), T.number(0))
             : List;
}

static void noteLayoutSeen(LibraryCall &C) {
  for (Term Identity : leaves(presentPart(C, &TensorParts::Identity)))
    C.R.Log.noteLayoutSeen(slotOf(C.T, Identity));
}

Term evalIsDefined(LibraryCall &C) {
  for (Term Leaf : leaves(C.value(0)))
    if (Leaf->is(TermKind::Symbol))
      C.R.Axioms.allowUndefined(C.T, C.R.Z, Leaf);
  return presentPart(C, &TensorParts::IsDefined);
}

Term evalIsPinned(LibraryCall &C) {
  return presentPart(C, &TensorParts::IsPinned);
}

Term evalNumel(LibraryCall &C) {
  return ofShape(C, [&](Term Shape) { return numel(C.T, Shape); });
}

Term evalBytes(LibraryCall &C) {
  Terms &T = C.T;
  return ofShape(C, [&](Term Shape) {
    return T.ite(T.toCondition(numel(T, Shape)),
                 T.sum(T.symbol(role::Size, "bytes", Shape), T.number(1)),
                 T.number(0));
  });
}

Term evalRank(LibraryCall &C) {
  return ofShape(C, [&](Term Shape) { return rankOf(C.T, Shape); });
}

Term evalExtent(LibraryCall &C) {
  return ofShape(C,
                 [&](Term Shape) { return extentOf(C.T, Shape, C.value(1)); });
}

Term evalExtents(LibraryCall &C) {
  return ofShape(C, [&](Term Shape) {
    return byDimension(C, Shape, extentOf(C.T, Shape, anyDimension(C.T)));
  });
}

Term evalStride(LibraryCall &C) {
  Terms &T = C.T;
  if (C.F.Effect == Effect::Strides || !C.M.counters().empty())
    noteLayoutSeen(C);
  return C.yield(
      T.map(presentPart(C, &TensorParts::Identity), [&](Term Identity) {
        if (C.F.Effect == Effect::Stride)
          return T.symbol(role::Stride, "", {Identity, T.toNumber(C.value(1))});
        Term All = byDimension(
            C, shapeOf(Identity),
            T.symbol(role::Stride, "", {Identity, anyDimension(T)}));
        // DLPack leaves out the strides of a contiguous tensor.
        return C.Result.Type.is(facts::TypeKind::Pointer)
                   ? T.ite(T.mkAnd(isDense(T, partsOf(T, Identity)),
                                   T.toCondition(T.symbol(
                                       role::Pure, "no strides", Identity))),
                           T.number(0), All)
                   : All;
      }));
}

Term evalStrides(LibraryCall &C) { return evalStride(C); }

Term evalIsDense(LibraryCall &C) {
  Terms &T = C.T;
  if (!C.M.counters().empty())
    noteLayoutSeen(C);
  return T.mkAnd(T.toCondition(evalConservatively(C)),
                 T.map(T.toNumber(C.value(0)), [&](Term Leaf) {
                   return isDense(T, partsOf(T, Leaf));
                 }));
}

Term evalDtype(LibraryCall &C) {
  return ofShape(
      C, [&](Term Shape) { return C.T.symbol(role::Pure, "dtype", Shape); });
}

} // namespace samedev::analysis
