#include "checks/analysis/values/Resizing.h"

namespace samedev::analysis {

/// Holds zero until the first resizing, and then an unknown for the last one.
static Term lastResizing(Machine &M, const TensorParts &Parts) {
  return M.flag("resized", slotOf(M.T, Parts.Storage));
}

void noteResized(Machine &M, const TensorParts &Parts) {
  M.write(lastResizing(M, Parts), M.fresh());
}

Term withPresentShape(Machine &M, Term Tensor) {
  Terms &T = M.T;
  return T.map(Tensor, [&](Term Leaf) {
    TensorParts Parts = partsOf(T, Leaf);
    Term Last = M.read(lastResizing(M, Parts));
    if (Last == T.False)
      return Leaf;
    return T.map(T.toNumber(Last), [&](Term Resizing) {
      if (Resizing == T.number(0))
        return Leaf;
      TensorParts Present = Parts;
      Present.Identity = resizedBy(T, Parts.Identity, Resizing);
      Present.IsMadeDense = isDense(T, Parts);
      Present.MayHaveData = T.True;
      return makeTensor(T, Present);
    });
  });
}

} // namespace samedev::analysis
