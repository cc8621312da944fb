// Decides whether a condition can hold, with Z3. Facts about every iteration of
// a loop are instantiated here, for the list elements that a question mentions,
// so that Z3 sees no quantifier and always has an answer.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_SOLVER_H
#define SAMEDEV_CHECKS_SYMBOLIC_SOLVER_H

#include "checks/symbolic/Instantiation.h"
#include <functional>
#include <memory>

namespace samedev::analysis {

struct AnswerCache;
class Valuation;

class Solver {
public:
  explicit Solver(Terms &T);
  ~Solver();

  /// Z3's. Another may give up on other questions.
  static std::string version();

  /// States that wherever `Symbol` is not zero, `Fact` holds. It is taken to
  /// hold of the same symbol on any other operands too.
  void define(Term Symbol, Term Fact);

  /// Whether it mentions a relevant symbol, or a loop that proves something of
  /// one. Other facts of loops seldom bear on a verdict, and would slow every
  /// question.
  bool isRelevant(Term Fact);

  /// A condition that the context implies, made of its relevant parts.
  Term relevantPart(Term Context);

  /// For when the theory's axioms have changed.
  void forgetAnswers();

  /// False only if it is proven that the two never hold together. Questions in
  /// a row that share their `Context` are answered faster.
  bool isPossible(Term Context, Term Condition);

  /// The same, with only the relevant parts of the context. It is much cheaper,
  /// and far more events share such a context.
  bool seemsPossible(Term Context, Term Condition);

  /// Values under which the two hold together, with the reasons why they do.
  /// Where `Wishes` conflict, the earlier ones win. Null if there are none, or
  /// if its own budget has ended. It bears on Z3's effort, so it belongs after
  /// all other questions.
  std::unique_ptr<Valuation> solve(Term Context, Term Condition,
                                   llvm::ArrayRef<Term> Wishes);

  /// The same without Z3, where that is easy: see `findLikelyValues`.
  std::unique_ptr<Valuation>
  guess(Term Context, Term Condition,
        llvm::ArrayRef<std::pair<Term, bool>> Preferences);

  /// Whether a question was too hard or came after the budget's end, and was
  /// answered with "possible". So are all new questions from then on.
  bool gaveUp() const { return GaveUp; }
  /// Leaves only that part of the budget.
  void divideBudget(unsigned Divisor);

  /// Once it has given up, lends a small budget to the `attempt`s made inside.
  void withReserve(llvm::function_ref<void()> Attempts);
  /// Returns whether all the questions were decided.
  bool attempt(llvm::function_ref<void()> Questions);

  /// Is told of each question that is put to Z3, and of the answer.
  std::function<void(Term Context, Term Condition, llvm::StringRef Answer)>
      Observer;
  /// May be set before the first question. It changes no answer.
  AnswerCache *Cache = nullptr;

private:
  class Backend;

  bool ask(bool IsRough, Term Context, Term Condition);
  bool askZ3(bool IsRough, Term Context, Term Condition);
  bool isSpent() const;
  llvm::ArrayRef<int64_t> skolemsIn(Term Whole);
  Term withPlainSkolems(Term Context, Term Condition);
  bool isRuledOutEarly(bool IsRough, Term Context, Term Condition);

  Terms &T;
  /// Made for the first question that needs it.
  std::unique_ptr<Backend> Z3;
  llvm::DenseMap<Term, Term> Slices;
  llvm::DenseMap<Term, llvm::SmallVector<int64_t>> Skolems;
  SymbolDefinitions Definitions;
  llvm::DenseMap<std::pair<Term, Term>, bool> Answers;
  llvm::DenseSet<std::pair<Term, Term>> TooHard;

  /// A context in which a condition is impossible.
  struct Refutation {
    Term Context = nullptr;
    /// How many more questions about shorter contexts may be in vain.
    unsigned Credit = 2;
  };
  /// By condition.
  llvm::DenseMap<Term, Refutation> Refutations;

  uint64_t StepLimit = 0;
  size_t EffortLimit = 0;
  unsigned BudgetDivisor = 1;
  size_t Effort = 0;
  bool GaveUp = false;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_SOLVER_H
