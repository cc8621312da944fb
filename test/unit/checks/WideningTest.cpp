#include "test/unit/checks/EmptyRun.h"

using namespace samedev::analysis;

namespace {

class WideningTest : public EmptyRun {
protected:
  /// for (i = First; i < End; ++i) Body(i);
  void loop(int64_t First, Term End, llvm::function_ref<void(Term)> Body) {
    M.write(Index, T.number(First));
    auto Test = [&] { return T.less(M.read(Index), End); };
    auto Run = [&] {
      Body(M.read(Index));
      return T.Absent;
    };
    auto Step = [&] {
      M.write(Index, T.sum(M.read(Index), T.number(1)));
      return T.Absent;
    };
    Calls.runLoop({Test, Run, Step, /*FirstLocal=*/2});
  }
  Term agrees(Term Position) {
    return T.equal(deviceOf(T.element(List, Position)), deviceOf(X));
  }
  bool allAgree() {
    Term Any = M.fresh(role::Skolem);
    return holds(T.implies(T.within(Any, Size), agrees(Any)));
  }

  Term Index = M.cell(0);
  Term Other = M.cell(1);
  Term X = T.symbol(role::Argument, "x");
  Term List = T.symbol(role::Argument, "list");
  Term Size = T.sizeOf(List);
};

TEST_F(WideningTest, AShortLoopIsUnrolled) {
  M.write(Other, T.number(0));
  loop(0, T.number(4),
       [&](Term I) { M.write(Other, T.sum(M.read(Other), I)); });
  EXPECT_EQ(M.read(Other), T.number(6));
}

TEST_F(WideningTest, TwoCountersKeepTheirRatio) {
  M.write(Other, T.number(10));
  loop(0, Size,
       [&](Term) { M.write(Other, T.sum(M.read(Other), T.number(3))); });
  EXPECT_EQ(M.read(Other), T.sum(T.number(10), M.read(Index), 3));
}

TEST_F(WideningTest, ANumberThatDoesNotCountIsForgotten) {
  M.write(Other, T.number(1));
  loop(0, Size,
       [&](Term) { M.write(Other, T.sum(M.read(Other), M.read(Other))); });
  EXPECT_TRUE(R.Z.isPossible(M.Now.Reached->All,
                             T.equal(M.read(Other), T.number(1024))));
  EXPECT_TRUE(R.Log.events().empty());
}

TEST_F(WideningTest, ACheckInEachIterationProvesTheWholeList) {
  loop(0, Size, [&](Term I) { M.require(agrees(I)); });
  EXPECT_TRUE(allAgree());
}

TEST_F(WideningTest, ALoopThatSkipsAnElementDoesNot) {
  loop(1, Size, [&](Term I) { M.require(agrees(I)); });
  EXPECT_FALSE(allAgree());
}

TEST_F(WideningTest, AFlagThatStaysSetSpeaksForEveryIteration) {
  M.write(Other, T.True);
  loop(0, Size, [&](Term I) {
    M.write(Other, T.mkAnd(T.toCondition(M.read(Other)), agrees(I)));
  });
  EXPECT_FALSE(allAgree());
  M.require(T.toCondition(M.read(Other)));
  EXPECT_TRUE(allAgree());
}

TEST_F(WideningTest, AFlagThatIsOverwrittenSpeaksForTheLastAlone) {
  M.write(Other, T.True);
  loop(0, Size, [&](Term I) { M.write(Other, agrees(I)); });
  M.require(T.toCondition(M.read(Other)));
  EXPECT_FALSE(allAgree());
}

TEST_F(WideningTest, AVariableMayHoldWhatAnyIterationAssigned) {
  M.write(Other, X);
  loop(0, Size, [&](Term I) { M.write(Other, T.element(List, I)); });
  EXPECT_EQ(leaves(M.read(Other)).size(), 2U);
  EXPECT_TRUE(llvm::is_contained(leaves(M.read(Other)), X));
}

TEST_F(WideningTest, TrialIterationsLeaveNoEvents) {
  loop(0, Size, [&](Term) { R.Log.record(EventKind::Use); });
  EXPECT_EQ(R.Log.size(), 1U);
}

} // namespace
