#include "checks/symbolic/Solver.h"
#include "checks/analysis/domain/TensorTheory.h"
#include "checks/analysis/domain/Tensors.h"
#include "checks/symbolic/Valuation.h"
#include "gtest/gtest.h"

using namespace samedev::analysis;

namespace {

class SolverTest : public testing::Test {
protected:
  Term device(Term Tensor) { return partsOf(T, Tensor).Index; }
  Term differ(Term A, Term B) { return T.mkNot(T.equal(device(A), device(B))); }

  TensorTheory Axioms;
  Terms T{Axioms};
  Solver Z{T};
  Term X = T.symbol(role::Argument, "x");
  Term Y = T.symbol(role::Argument, "y");
  Term List = T.symbol(role::Argument, "list");
};

TEST_F(SolverTest, BeingOnAGpuSaysNothingOfWhich) {
  Term BothOnGpus = T.mkAnd(isGpu(T, device(X)), isGpu(T, device(Y)));
  EXPECT_TRUE(Z.isPossible(BothOnGpus, differ(X, Y)));
  Term Neither = T.mkNot(T.mkOr(isGpu(T, device(X)), isGpu(T, device(Y))));
  EXPECT_FALSE(Z.isPossible(Neither, differ(X, Y)));
}

TEST_F(SolverTest, AFactOfEveryElementHoldsOnlyInItsRange) {
  Term Each = T.variable();
  Term Count = T.symbol(role::Counter, "");
  Term Checked =
      T.make(TermKind::ForAll,
             {Each, T.implies(T.within(Each, Count),
                              T.mkNot(differ(T.element(List, Each), X)))});
  Term Some = T.symbol(role::Skolem, "");
  Term Differs = differ(T.element(List, Some), X);
  EXPECT_FALSE(Z.isPossible(Checked, T.mkAnd(T.within(Some, Count), Differs)));
  EXPECT_TRUE(Z.isPossible(Checked, T.mkAnd(T.equal(Some, Count), Differs)));
}

TEST_F(SolverTest, AWishYieldsOnlyToEarlierOnes) {
  const auto IsOn = [&](Term Tensor, int64_t Index) {
    return T.equal(device(Tensor), T.number(Index));
  };
  const auto Values =
      Z.solve(T.True, differ(X, Y),
              {IsOn(X, -5), IsOn(X, 3), IsOn(Y, 3), IsOn(Y, 4), IsOn(X, 0)});
  ASSERT_TRUE(Values);
  EXPECT_EQ(Values->valueOf(device(X)), 3);
  EXPECT_EQ(Values->valueOf(device(Y)), 4);
  EXPECT_FALSE(Z.solve(T.mkNot(differ(X, Y)), differ(X, Y), {IsOn(X, 0)}));
  EXPECT_FALSE(Z.gaveUp());
}

TEST_F(SolverTest, AGuessGivesUpTheLatestPreference) {
  Term Mode = T.symbol(role::Argument, "mode");
  Term Flag = T.symbol(role::Argument, "flag");
  Term Context = T.mkOr(T.less(T.number(40), Mode),
                        T.mkAnd(T.toCondition(Flag), T.mkNot(differ(X, Y))));
  const auto Values =
      Z.guess(Context, differ(X, Y), {{device(X), false}, {device(Y), false}});
  ASSERT_TRUE(Values);
  EXPECT_EQ(Values->valueOf(device(X)), 0);
  EXPECT_EQ(Values->valueOf(device(Y)), 1);
  EXPECT_EQ(Values->valueOf(Mode), 41);
  EXPECT_TRUE(llvm::is_contained(Values->reasons(), Mode));
  EXPECT_FALSE(llvm::is_contained(Values->reasons(), Flag));
}

TEST_F(SolverTest, AGuessPutsNoElementOnTwoDevices) {
  Term Some = T.symbol(role::Skolem, "");
  EXPECT_FALSE(
      Z.guess(T.equal(Some, T.number(0)),
              differ(T.element(List, Some), T.element(List, T.number(0))), {}));
}

TEST_F(SolverTest, ATensorIsUndefinedOnlyIfTheOpAsks) {
  Term IsUndefined = T.mkNot(partsOf(T, X).IsDefined);
  EXPECT_FALSE(Z.isPossible(T.True, IsUndefined));
  Axioms.allowUndefined(T, Z, X);
  EXPECT_TRUE(Z.isPossible(T.True, IsUndefined));
}

TEST_F(SolverTest, ATensorWithAZeroExtentIsEmpty) {
  Term Rows = T.symbol(role::Extent, "", {X, T.number(0)});
  Term HasElements = T.toCondition(numel(T, X));
  EXPECT_FALSE(Z.isPossible(T.equal(Rows, T.number(0)), HasElements));
  EXPECT_TRUE(Z.isPossible(T.equal(Rows, T.number(2)), HasElements));
}

} // namespace
