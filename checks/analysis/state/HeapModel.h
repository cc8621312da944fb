// What is known of addresses on every path: which the op has allocated, and
// which it has made numbers.

#ifndef SAMEDEV_CHECKS_ANALYSIS_STATE_HEAPMODEL_H
#define SAMEDEV_CHECKS_ANALYSIS_STATE_HEAPMODEL_H

#include "checks/symbolic/Machine.h"
#include "llvm/ADT/SetVector.h"

namespace samedev::analysis {

class HeapModel {
public:
  explicit HeapModel(Machine &M) : M(M) {}

  /// The place of a new object.
  Term allocate(Term Value) {
    // What an earlier iteration of a loop allocated is not followed.
    Term Place = M.heap(M.fresh(role::UnknownPointer));
    noteAllocated(Place);
    M.write(Place, Value);
    return Place;
  }
  void noteAllocated(Term Place) { Allocated.insert(Place); }
  bool isAllocated(Term Place) const { return Allocated.contains(Place); }

  /// Notes a tensor whose address has become a number.
  void expose(Term Tensor) { Exposed.insert(Tensor); }
  llvm::ArrayRef<Term> exposed() const { return Exposed.getArrayRef(); }

private:
  Machine &M;
  llvm::DenseSet<Term> Allocated;
  llvm::SmallSetVector<Term, 4> Exposed;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_STATE_HEAPMODEL_H
