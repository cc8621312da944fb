// Decides whether a condition can hold, with Z3. Facts about every iteration of
// a loop are instantiated here, for the list elements that a question mentions,
// so that Z3 sees no quantifier and always has an answer.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_SOLVER_H
#define SAMEDEV_CHECKS_SYMBOLIC_SOLVER_H

#include "checks/symbolic/Terms.h"
#include <memory>

namespace samedev::analysis {

class Solver {
public:
  explicit Solver(Terms &T);
  ~Solver();

  /// Z3's. Another may give up on other questions.
  static std::string version();

  /// States that wherever `Symbol` is not zero, `Fact` holds. It is taken to
  /// hold of the same symbol on any other operands too.
  void define(Term Symbol, Term Fact);

  /// Whether a device, or a loop that proves something of one, is mentioned.
  /// Other facts of loops seldom bear on a verdict, and would slow every
  /// question.
  bool isAboutDevices(Term Fact);

  /// Lets the tensor be undefined. Callers outside C++ pass an undefined tensor
  /// only to an op that expects one, which shows by its asking.
  void allowUndefined(Term Tensor);

  /// How many GPUs there are. From now on, every index is known to be below it.
  Term deviceCount();

  /// False only if it is proven that the two never hold together. Questions in
  /// a row that share their `Context` are answered faster.
  bool isPossible(Term Context, Term Condition);

  /// The same, with only what the context says of devices. It is much cheaper,
  /// and far more events share such a context.
  bool isPossibleForDevices(Term Context, Term Condition);

  /// Whether a question was too hard, and was answered with "possible".
  bool gaveUp() const { return GaveUp; }

private:
  class Backend;
  class Instantiation;

  bool ask(bool IsRough, Term Context, Term Condition);
  void forgetAnswers();
  Term aboutDevices(Term Context);

  Terms &T;
  /// Made for the first question that needs it.
  std::unique_ptr<Backend> Z3;
  llvm::DenseMap<Term, Term> Slices;
  /// By the symbol without its operands: the symbol as defined, and its fact.
  llvm::DenseMap<Term, std::pair<Term, Term>> Definitions;
  llvm::DenseSet<Term> MayBeUndefined;
  llvm::DenseMap<std::pair<Term, Term>, bool> Answers;
  Term Count = nullptr;
  size_t Effort = 0;
  bool GaveUp = false;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_SOLVER_H
