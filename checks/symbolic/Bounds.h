// Bounds a condition that has large choices, such as that between the instances
// of a template, by two small ones. What is impossible with the choices left
// out is impossible, and what is possible with one way through each is
// possible.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_BOUNDS_H
#define SAMEDEV_CHECKS_SYMBOLIC_BOUNDS_H

#include "checks/symbolic/Terms.h"
#include <functional>
#include <optional>

namespace samedev::analysis {

/// A situation that says which way to go at each choice. Any will do, since it
/// bears only on how tight a bound is.
class Witness {
public:
  /// `Decide` is asked of the conditions that are not made of others. Without
  /// it, the shortest way is taken.
  explicit Witness(std::function<bool(Term)> Decide = nullptr)
      : Decide(std::move(Decide)) {}

private:
  friend class Bounds;

  bool allows(Term Condition);

  std::function<bool(Term)> Decide;
  llvm::DenseMap<Term, bool> Truths;
  llvm::DenseMap<Term, Term> Narrowed;
};

class Bounds {
public:
  explicit Bounds(Terms &T) : T(T) {}

  /// A condition that `A` implies: it without its large choices.
  Term widen(Term A);
  /// One that implies `A`: it with one way through each large choice.
  Term narrow(Term A, Witness &Guide);

  /// The number of distinct terms in it.
  size_t sizeOf(Term A);

private:
  /// Both of two conditions, or either.
  struct Junction {
    bool IsChoice;
    Term First;
    Term Second;
  };

  /// Nothing unless it is a large junction, or the negation of one.
  std::optional<Junction> split(Term A);
  bool isLarge(Term A);
  Term rebuild(Term A, const Junction &Parts, Term First, Term Second);

  Terms &T;
  llvm::DenseMap<Term, Term> Widened;
  llvm::DenseMap<Term, size_t> Sizes;
  llvm::DenseMap<Term, bool> Large;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_BOUNDS_H
