// The tensors that one call of an op may pass. Unlike in a trace, each element
// of a list is one of its own.

#ifndef SAMEDEV_CHECKS_LINT_CALLTENSORS_H
#define SAMEDEV_CHECKS_LINT_CALLTENSORS_H

#include "checks/queries/OpQueries.h"
#include "checks/symbolic/Valuation.h"
#include "llvm/ADT/MapVector.h"

namespace samedev {

struct CallTensor {
  const analysis::TensorArgument *Of;
  analysis::Term Path;
  analysis::TensorParts Parts;
  /// Whether the call has it, and it is defined.
  analysis::Term IsPassed;
  /// Where it had best be passed: its optional has a value, its list is long
  /// enough, or the event has its memory.
  analysis::Term IsExpected;
  /// For an element that only the event knows, its index. Else null.
  analysis::Term Index = nullptr;
};

class CallTensors {
public:
  /// docs/internals/analysis.md states this limit.
  static constexpr int64_t MaxLength = 16;

  /// `At` is where the call goes wrong. Each list has one element at first.
  CallTensors(OpQueries &C, const analysis::Event &At) : C(C), At(At) {
    list();
  }

  auto begin() const { return All.begin(); }
  auto end() const { return All.end(); }
  /// Those of the lists.
  auto sizes() const { return Lengths.keys(); }

  /// Adds the elements that the lists have under these values. Returns whether
  /// any was missing.
  bool grow(analysis::Valuation &Values);

private:
  void list();
  void add(const analysis::TensorArgument &A, analysis::Term Path,
           analysis::Term IsPresent);

  OpQueries &C;
  const analysis::Event &At;
  std::vector<CallTensor> All;
  /// By the size of a list, how many of its elements are here.
  llvm::MapVector<analysis::Term, int64_t> Lengths;
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_CALLTENSORS_H
