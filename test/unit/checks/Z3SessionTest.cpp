#include "checks/symbolic/Z3Session.h"
#include "checks/analysis/domain/Tensors.h"
#include "gtest/gtest.h"
#include <random>

using namespace samedev::analysis;

static constexpr unsigned Rounds = 8;

/// Asserts random facts, and yields each answer, step count and model value.
/// From round `Parting` on, the facts are others.
static std::vector<int64_t> converse(unsigned Seed, unsigned Parting,
                                     AnswerCache *Cache) {
  const Theory Plain;
  Terms T(Plain);
  std::mt19937 Random(Seed);
  const auto Below = [&](unsigned End) {
    return static_cast<int64_t>(Random() % End);
  };
  const auto Unknown = [&] {
    return T.symbol(role::Argument, "x", {}, Below(5));
  };
  const auto Fact = [&] {
    Term Left = Unknown();
    Term Right = Unknown();
    Right = T.sum(Right, T.number(Below(3)));
    return Below(2) == 0 ? T.less(Right, Left) : T.equal(Left, Right);
  };
  Z3Session Z3(Cache);
  const Z3Session::SolverId Solver = Z3.addSolver(1'000'000);
  std::vector<int64_t> Heard;
  for (unsigned Round = 0; Round != Rounds; ++Round) {
    if (Round == Parting)
      Random.seed(Seed + 1000);
    Z3.push(Solver);
    Z3.add(Solver, Fact());
    Z3.addAssumption(Solver, Round, Fact());
    const Satisfiable Answer = Z3.check(Solver, Round);
    Heard.push_back(static_cast<int64_t>(Answer));
    if (Answer == Satisfiable::Yes) {
      Heard.push_back(Z3.evaluate(Z3.takeModel(Solver), Unknown()));
    } else {
      Heard.push_back(static_cast<int64_t>(Z3.coreLength(Solver, Round)));
      Z3.pop(Solver);
    }
    Heard.push_back(Z3.steps(Solver));
  }
  return Heard;
}

TEST(Z3SessionTest, TheCacheChangesNoAnswerWhereverASessionPartsFromIt) {
  for (const unsigned Seed : {1, 2, 3}) {
    KnownAnswers Known;
    AnswerCache First = {Known};
    converse(Seed, Rounds, &First);
    Known.add(First.Used);
    for (const unsigned Parting : {0U, 1U, Rounds / 2, Rounds}) {
      AnswerCache Second = {Known};
      EXPECT_EQ(converse(Seed, Parting, &Second),
                converse(Seed, Parting, nullptr));
      EXPECT_EQ(Second.Misses, 3 * (Rounds - Parting));
      EXPECT_EQ(Second.Used.size(), First.Used.size());
    }
  }
}

TEST(Z3SessionTest, FactsThatDifferInAnyPartShareNoAnswer) {
  const Theory Plain;
  Terms T(Plain);
  Term X = T.symbol(role::Argument, "x");
  Term Text = T.make(TermKind::Text, {}, 0, "a");
  KnownAnswers Known;
  for (Term Other :
       {T.number(1), T.number(2), T.symbol(role::Argument, "y"),
        T.symbol(role::Counter, "y"), T.symbol(role::Argument, "y", {}, 1),
        T.symbol(role::Argument, "y", X), T.symbol(role::Argument, "y", Text),
        T.symbol(role::Argument, "y", T.make(TermKind::Text, {}, 0, "b"))})
    for (const TermKind Relation : {TermKind::Equal, TermKind::Less}) {
      AnswerCache Cache = {Known};
      Z3Session Z3(&Cache);
      const Z3Session::SolverId Solver = Z3.addSolver(1'000'000);
      Z3.add(Solver, T.make(Relation, {X, Other}));
      EXPECT_EQ(Z3.check(Solver), Satisfiable::Yes);
      EXPECT_EQ(Cache.Misses, 1U);
      Known.add(Cache.Used);
    }
}
