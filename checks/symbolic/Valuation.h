// Values for the unknowns, as the solver has chosen them, and what follows from
// those for any term.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_VALUATION_H
#define SAMEDEV_CHECKS_SYMBOLIC_VALUATION_H

#include "checks/symbolic/Terms.h"
#include "llvm/ADT/SetVector.h"
#include <functional>

namespace samedev::analysis {

/// Different texts are different numbers, far from those a program uses.
inline int64_t numberOfText(Term Text) { return INT64_MAX - Text->Id; }

class Valuation {
public:
  /// `Choose` is asked of the terms that are not made of others.
  explicit Valuation(std::function<int64_t(Term)> Choose)
      : Choose(std::move(Choose)) {}

  /// For a condition, 0 or 1.
  int64_t valueOf(Term A);
  bool holds(Term Condition) { return valueOf(Condition) != 0; }
  /// The one of its values that a choice takes.
  Term leafOf(Term A);

  /// For when the choices have changed. It keeps the room that it has taken.
  void forget() {
    Values.clear();
    Reasons.clear();
  }

  /// Notes enough parts of `A` to decide its value.
  void justify(Term A);
  /// All that has been noted.
  llvm::ArrayRef<Term> reasons() const { return Reasons.getArrayRef(); }

private:
  int64_t compute(Term A);

  std::function<int64_t(Term)> Choose;
  llvm::DenseMap<Term, int64_t> Values;
  llvm::SetVector<Term> Reasons;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_VALUATION_H
