// Finds the code that only computes with numbers, such as a CPU kernel's inner
// loops. It is most of an extension, and following it exactly would cost much
// and prove nothing about devices.

#ifndef SAMEDEV_CHECKS_LINK_PURITYANALYSIS_H
#define SAMEDEV_CHECKS_LINK_PURITYANALYSIS_H

#include "checks/link/ProgramReader.h"
#include "llvm/ADT/DenseMap.h"

namespace samedev::analysis {

class PurityAnalysis {
public:
  explicit PurityAnalysis(ProgramReader &P) : P(P) {}

  /// What a piece of code does, with all that it calls.
  struct Traits {
    /// It names no tensor, device, stream or callable, and has no effect on a
    /// GPU. It may still pass pointers around.
    bool IsPure = true;
    unsigned LoopDepth = 0;
    /// Whether it may leave a pointer anywhere but in its own locals.
    bool MovesPointers = false;
  };

  Traits of(const facts::FileFacts &File, const facts::Node &N);
  Traits of(const LinkedFunction &F);

  /// How deeply loops nest in a function, with all that it calls. Recursion
  /// counts as `Unbounded`.
  unsigned nesting(const LinkedFunction &F);
  static constexpr unsigned Unbounded = 100;

private:
  bool isPure(TypeRef Type);
  unsigned nesting(const facts::FileFacts &File, const facts::Node &N);
  Traits inspect(const facts::FileFacts &File, const facts::Node &N);

  ProgramReader &P;
  llvm::DenseMap<const facts::Node *, Traits> Known;
  llvm::DenseMap<const facts::Type *, bool> PureTypes;
  llvm::DenseMap<const LinkedFunction *, unsigned> Nestings;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_LINK_PURITYANALYSIS_H
