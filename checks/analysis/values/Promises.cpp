#include "checks/analysis/values/Promises.h"
#include "checks/analysis/values/DeviceValues.h"
#include "checks/analysis/values/TensorWalk.h"

namespace samedev::analysis {

using model::Trait;

static Term promisedByTag(Terms &T, TypeRef Tag, const TensorParts &Parts) {
  if (Tag.has(Trait::PromisesCuda))
    return T.mkAnd(isGpu(T, Parts.Index), T.mkNot(isRocm(T)));
  if (Tag.has(Trait::PromisesRocm))
    return T.mkAnd(isGpu(T, Parts.Index), isRocm(T));
  if (Tag.has(Trait::PromisesHost))
    return T.equal(Parts.Type, T.number(CpuType));
  if (Tag.has(Trait::PromisesShared))
    return Parts.IsPinned;
  return Tag.has(Trait::PromisesDense) ? isDense(T, Parts) : T.True;
}

Term promisedByTypes(RunContext &R, llvm::ArrayRef<Operand> Values) {
  Terms &T = R.T;
  auto OfTensor = [&](const TensorParts &Parts, TypeRef Type) {
    Term All = T.True;
    for (facts::TypeId Tag : Type->Tags)
      All = T.mkAnd(All, promisedByTag(T, {Type.file(), Tag}, Parts));
    return All;
  };
  Term All = T.True;
  for (const Operand &A : Values)
    if (A.Type.anyPart([](const facts::Type &P) { return !P.Tags.empty(); }))
      All = T.mkAnd(All, allTensorsByType(R, A, OfTensor));
  return All;
}

} // namespace samedev::analysis
