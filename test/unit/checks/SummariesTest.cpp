#include "checks/analysis/exec/Summaries.h"
#include "checks/analysis/state/Checkpoint.h"
#include "test/unit/checks/EmptyRun.h"

using namespace samedev::analysis;

namespace {

class SummariesTest : public EmptyRun {
protected:
  SummariesTest() { R.At.Stack = &Frame; }

  /// Runs `Body` as a call, and yields its summary if there is one.
  const Summary *call(llvm::function_ref<Term()> Body) {
    summarise(R, F, Key, /*IsAbstract=*/false,
              [&] { return M.withFrame({}, 1, Body, [](const void *) {}); });
    return R.Summaries.find(Key);
  }

  LinkedFunction F;
  StackFrame Frame;
  Term Key = R.Summaries.keyOf(F, {});
  Term Outside = M.flag("outside");
  Term A = T.toCondition(T.symbol(role::Argument, "a"));
  Term B = T.toCondition(T.symbol(role::Argument, "b"));
};

TEST_F(SummariesTest, AReplayRepeatsTheCheckAndTheEventsUnderTheNewCondition) {
  const Checkpoint Start(R);
  const Summary *Kept = call([&] {
    M.require(A);
    R.Log.record(EventKind::Use);
    return T.number(3);
  });
  ASSERT_TRUE(Kept);

  Start.resume();
  M.assume(B);
  EXPECT_FALSE(holds(A));
  EXPECT_EQ(replay(R, *Kept), T.number(3));
  EXPECT_TRUE(holds(A));
  ASSERT_EQ(R.Log.size(), 2U);
  EXPECT_EQ(R.Log.events().back().condition(), T.mkAnd(B, A));
}

TEST_F(SummariesTest, ItHoldsOnlyWhileWhatItReadIsUnchanged) {
  ASSERT_TRUE(call([&] { return M.read(Outside); }));
  M.write(Outside, T.True);
  EXPECT_FALSE(R.Summaries.find(Key));
  M.write(Outside, T.False);
  EXPECT_TRUE(R.Summaries.find(Key));
}

TEST_F(SummariesTest, AWriteOutsideTheFrameRulesItOut) {
  EXPECT_FALSE(call([&] {
    M.write(Outside, T.True);
    return T.Absent;
  }));
  EXPECT_TRUE(call([&] {
    M.write(M.cell(M.frame()), T.True);
    return T.Absent;
  }));
}

TEST_F(SummariesTest, TwoCallsDoNotShareAnUnknownResult) {
  EXPECT_FALSE(call([&] { return M.fresh(); }));
}

TEST_F(SummariesTest, ASideEffectRulesItOut) {
  EXPECT_FALSE(call([&] {
    R.Summaries.noteSideEffect();
    return T.Absent;
  }));
}

TEST_F(SummariesTest, ALoopOrAHandlerMakesAnotherKey) {
  M.withHandler(true, [&] { EXPECT_NE(R.Summaries.keyOf(F, {}), Key); });
  M.enterLoop();
  EXPECT_NE(R.Summaries.keyOf(F, {}), Key);
}

TEST_F(SummariesTest, ManyEventsThatDifferOnlyInTheirPathsBecomeOne) {
  Term Which = T.symbol(role::Argument, "which");
  call([&] {
    for (int64_t N = 0; N != 100; ++N)
      M.branch(
          T.equal(Which, T.number(N)),
          [&] {
            R.Log.record(EventKind::Use);
            return T.Absent;
          },
          [&] { return T.Absent; });
    return T.Absent;
  });
  ASSERT_EQ(R.Log.size(), 1U);
  Term When = R.Log.events().front().condition();
  EXPECT_TRUE(R.Z.isPossible(When, T.equal(Which, T.number(99))));
  EXPECT_FALSE(R.Z.isPossible(When, T.equal(Which, T.number(100))));
}

TEST_F(SummariesTest, ARollBackUndoesAllThatATrialLeft) {
  const Checkpoint Start(R);
  ASSERT_TRUE(call([&] { return T.Absent; }));
  M.write(Outside, T.True);
  R.Log.record(EventKind::Use);
  R.Log.noteLayoutSeen(A);
  R.Ops.add({"op", "", {}});
  M.jumpTo(1);

  Start.rollBack();
  ASSERT_TRUE(M.isLive());
  EXPECT_EQ(M.read(Outside), T.False);
  EXPECT_FALSE(R.Summaries.find(Key));
  EXPECT_FALSE(R.Log.wasLayoutSeen(A));
  EXPECT_EQ(R.Log.size() + R.Ops.size() + M.pendingJumps(), 0U);
}

} // namespace
