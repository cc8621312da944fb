#include "checks/symbolic/Solver.h"
#include "checks/analysis/domain/TensorTheory.h"
#include "checks/analysis/domain/Tensors.h"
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
