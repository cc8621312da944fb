// What is left of a number or a tensor when all that does not bear on devices
// is blanked out. Calls whose arguments have the same abstractions can share
// one run, which keeps a deep tree of calls from taking exponential time.

#ifndef SAMEDEV_CHECKS_ANALYSIS_EXEC_ARGUMENTABSTRACTION_H
#define SAMEDEV_CHECKS_ANALYSIS_EXEC_ARGUMENTABSTRACTION_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// The value itself, if nothing in it can be blanked out.
Term abstractionOf(RunContext &R, Term Value, TypeRef Type);

/// Whether it is an abstraction that has no unknown of the run that made it.
bool isSelfContained(Terms &T, Term Abstraction);

/// A value with a new unknown for each blank.
Term concretize(RunContext &R, Term Abstraction);

/// The arguments of a call, made to stand for all that have their abstractions.
class AbstractCall {
public:
  AbstractCall(RunContext &R, const LinkedFunction &F,
               llvm::ArrayRef<Term> Values);

  llvm::ArrayRef<Term> abstractions() const { return Abstractions; }
  bool blanksTensors() const;
  llvm::SmallVector<Term> values();

private:
  RunContext &R;
  const LinkedFunction &F;
  llvm::ArrayRef<Term> Given;
  llvm::SmallVector<Term> Abstractions;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_EXEC_ARGUMENTABSTRACTION_H
