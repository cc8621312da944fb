// Reads a value as its type says, and makes the values that a type starts with.

#ifndef SAMEDEV_CHECKS_ANALYSIS_VALUES_VALUES_H
#define SAMEDEV_CHECKS_ANALYSIS_VALUES_VALUES_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// Past this size, how a plain number was computed is forgotten.
inline constexpr unsigned MaxNumberWeight = 100;

Term load(RunContext &R, Term Place, TypeRef Type);

inline Term get(RunContext &R, const Operand &A) {
  return A.IsPlace ? load(R, A.Value, A.Type) : A.Value;
}

/// As `get`, but with nothing converted or assumed for the value's type.
inline Term peek(RunContext &R, const Operand &A) {
  return A.IsPlace ? R.M.read(A.Value) : A.Value;
}

/// The object that a `std::reference_wrapper` stands for, or else itself.
Operand unwrap(RunContext &R, const Operand &A);

Term emptyValue(RunContext &R, TypeRef Type);

/// A value of the type of which nothing is known.
Term unknownValue(RunContext &R, TypeRef Type);

/// What a move leaves of the value.
Term movedFrom(RunContext &R, Term Value, TypeRef Type);

/// Ends the life of the object at the place.
void destroy(RunContext &R, Term Place, TypeRef Type);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_VALUES_VALUES_H
