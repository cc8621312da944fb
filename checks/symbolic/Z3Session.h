// The only way to Z3: one context, with its solvers and models.
//
// Z3's answers and effort depend on all that it has seen, and on nothing else.
// So while the session goes as an earlier one did, it takes that one's answers
// and puts its commands off. At the first new question Z3 catches up, and is
// then just where it would be without a cache.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_Z3SESSION_H
#define SAMEDEV_CHECKS_SYMBOLIC_Z3SESSION_H

#include "checks/symbolic/AnswerCache.h"
#include "checks/symbolic/Terms.h"
#include "llvm/ADT/FunctionExtras.h"
#include <memory>

namespace samedev::analysis {

enum class Satisfiable : uint8_t { No, Yes, Unknown };

class Z3Session {
public:
  enum class SolverId : uint8_t {};
  enum class ModelId : uint32_t {};

  /// `Cache` may be null.
  explicit Z3Session(AnswerCache *Cache);
  ~Z3Session();

  static std::string version();

  /// It gives up on a check after that many steps.
  SolverId addSolver(unsigned MaxSteps);
  void push(SolverId Solver);
  void pop(SolverId Solver);
  void add(SolverId Solver, Term Fact);
  /// The fact holds only in the checks that assume its number.
  void addAssumption(SolverId Solver, unsigned Number, Term Fact);

  Satisfiable check(SolverId Solver, llvm::ArrayRef<unsigned> Assumed = {});
  /// After a "no", how many of the first assumptions its proof needed.
  size_t coreLength(SolverId Solver, llvm::ArrayRef<unsigned> Assumed);
  /// After a "yes".
  ModelId takeModel(SolverId Solver);
  /// For a condition, 0 or 1.
  int64_t evaluate(ModelId Model, Term A);
  /// Z3's own count of steps, for all the solvers together.
  unsigned steps(SolverId Solver);

private:
  struct State;
  enum class Command : uint8_t;

  uint64_t hash(Term A);
  template <typename... Ts> void note(Command Kind, Ts... Arguments);
  void tell(llvm::unique_function<void(State &)> Work);
  int64_t ask(llvm::unique_function<int64_t(State &)> Question);

  AnswerCache *Cache;
  uint64_t History;
  llvm::DenseMap<Term, uint64_t> Hashes;
  std::vector<llvm::unique_function<void(State &)>> Deferred;
  /// Null while the commands are put off.
  std::unique_ptr<State> Live;
  unsigned Solvers = 0;
  unsigned Models = 0;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_Z3SESSION_H
