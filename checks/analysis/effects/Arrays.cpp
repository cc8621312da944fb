// Effects on arrays that only describe memory, in DLPack's terms. Unlike an
// undefined tensor of ATen's, one that describes none throws for no question.

#include "checks/analysis/effects/Effects.h"
#include "checks/analysis/values/Resizing.h"

namespace samedev::analysis {

using facts::TypeKind;

static Term dataOfArray(LibraryCall &C) {
  Terms &T = C.T;
  recordUse(C.R, tensorsIn(C.R, C.Arguments.front()));
  return T.map(withPresentShape(C.M, T.toNumber(C.value(0))), [&](Term Leaf) {
    TensorParts Parts = partsOf(T, Leaf);
    if (Parts.IsDefined == T.False)
      return T.number(0);
    Parts.MayHaveData = T.mkAnd(Parts.MayHaveData, Parts.IsDefined);
    return pointerInto(T, Parts);
  });
}

Term evalArrayData(LibraryCall &C) { return C.yield(dataOfArray(C)); }

Term evalArrayElement(LibraryCall &C) { return C.yieldPlace(dataOfArray(C)); }

Term evalDLPackType(LibraryCall &C) { return dlpackTypeOf(C.T, C.value(0)); }

Term evalDLPackId(LibraryCall &C) { return dlpackIdOf(C.T, C.value(0)); }

/// Whether the tensor is on a GPU, and not on the one that the numbers name.
static Term isMislabelled(Terms &T, Term Tensor, Term Type, Term Id) {
  Term Said = gpuOfDLPack(T, Type, Id);
  return T.map(partOf(T, Tensor, &TensorParts::Index), [&](Term Index) {
    // A caller's stream is taken to be on the right GPU, and an id to be one.
    if (Index->is(role::StreamDevice))
      return T.False;
    return T.mkAnd(T.mkAnd(isGpu(T, Index), isGpu(T, Id)),
                   T.mkNot(T.equal(Index, Said)));
  });
}

Term evalMakeArray(LibraryCall &C) {
  Terms &T = C.T;
  if (C.Arguments.empty() || C.type(0).is(TypeKind::Tensor))
    return evalConvert(C);
  Term Array = evalFromBlob(C);
  const Operand *Type = C.argument(Trait::DLPackTypeParameter);
  const Operand *Id = C.argument(Trait::DLPackIdParameter);
  if (!Type || !Id)
    return Array;

  // The array is taken to be where its memory is. Whoever asks it, here or in
  // Python, is told what the arguments say.
  Term Differs = T.map(T.toNumber(C.value(0)), [&](Term Leaf) {
    return Leaf->is(TermKind::Data)
               ? isMislabelled(T, Leaf->operand(0), get(C.R, *Type),
                               T.toNumber(get(C.R, *Id)))
               : T.False;
  });
  C.R.Log.doubtWhere(Differs, "the array's device type and id may not be those "
                              "of the GPU that has its memory");
  return Array;
}

} // namespace samedev::analysis
