#include "checks/symbolic/Machine.h"
#include "checks/symbolic/Solver.h"
#include "gmock/gmock.h"

using namespace samedev::analysis;

namespace {

class MachineTest : public testing::Test, public Environment {
public:
  Term initialValue(Term Key) override {
    return Key == Global ? T.number(7) : nullptr;
  }
  void noteGlobalStore(Term /*Global*/, Term Value) override {
    Stored.push_back(Value);
  }

  Term set(Term Place, int64_t Value) {
    M.write(Place, T.number(Value));
    return T.Absent;
  }
  bool holds(Term Condition) {
    return !Z.isPossible(M.Now.Reached->All, T.mkNot(Condition));
  }
  Term is(Term Place, int64_t Value) {
    return T.equal(M.read(Place), T.number(Value));
  }

  Theory Plain;
  Terms T{Plain};
  Solver Z{T};
  Machine M{T, *this, 0};
  Term Global = T.symbol(role::Global, "g");
  Term A = T.toCondition(T.symbol(role::Argument, "a"));
  Term B = T.toCondition(T.symbol(role::Argument, "b"));
  Term X = M.cell(0);
  std::vector<Term> Stored;
};

TEST_F(MachineTest, AJoinKeepsBothValuesAndTheirCondition) {
  const Path *Start = M.Now.Reached;
  M.branch(A, [&] { return set(X, 1); }, [&] { return set(X, 2); });
  EXPECT_EQ(M.read(X), T.ite(A, T.number(1), T.number(2)));
  EXPECT_EQ(M.Now.Reached, Start);
}

TEST_F(MachineTest, ACheckInOneArmHoldsUnderThatArmsCondition) {
  M.branch(
      A,
      [&] {
        M.require(B);
        return T.Absent;
      },
      [&] { return T.Absent; });
  EXPECT_TRUE(holds(T.implies(A, B)));
  EXPECT_FALSE(holds(B));
}

TEST_F(MachineTest, AJumpSkipsWhatComesBeforeItsLabel) {
  set(X, 1);
  M.branch(
      A,
      [&] {
        M.jumpTo(5);
        return T.Absent;
      },
      [&] { return T.Absent; });
  set(X, 2);
  M.joinAt(4);
  EXPECT_TRUE(holds(T.mkNot(A)));
  M.joinAt(5);
  EXPECT_EQ(M.pendingJumps(), 0U);
  EXPECT_FALSE(holds(T.mkNot(A)));
  EXPECT_TRUE(holds(T.equal(is(X, 1), A)));
}

TEST_F(MachineTest, AFailedCheckReachesOnlyAHandler) {
  M.require(A);
  EXPECT_EQ(M.pendingJumps(), 0U);
  M.withHandler(true, [&] { M.require(B); });
  M.stop();
  M.joinAt(ThrowLabel);
  EXPECT_TRUE(holds(T.mkAnd(A, T.mkNot(B))));
}

TEST_F(MachineTest, AFrameHasItsOwnCellsAndReportsAStrayJump) {
  const int Step = 0;
  const void *Stray = nullptr;
  auto Inner = [&] {
    M.setStep(&Step);
    M.branch(
        A,
        [&] {
          M.jumpTo(9);
          return T.Absent;
        },
        [&] { return T.Absent; });
    return M.read(M.cell(M.frame()));
  };
  Term Result = M.withCell(T.number(1), [&](Term Outer) {
    Term Value = M.withFrame(T.number(2), 1, Inner,
                             [&](const void *From) { Stray = From; });
    EXPECT_EQ(M.read(Outer), T.number(1));
    return Value;
  });
  EXPECT_EQ(Result, T.number(2));
  EXPECT_EQ(Stray, &Step);
  EXPECT_EQ(M.pendingJumps(), 0U);
}

TEST_F(MachineTest, AnOccurrenceThatIsRunAgainMakesTheSameUnknowns) {
  auto Two = [&](int64_t Occurrence) {
    Machine::Within Again(M, Occurrence);
    Term First = M.fresh();
    return std::pair(First, M.fresh());
  };
  int64_t Occurrence = M.nextOccurrence();
  auto Once = Two(Occurrence);
  EXPECT_NE(Once.first, Once.second);
  EXPECT_EQ(Two(Occurrence), Once);
  EXPECT_NE(Two(M.nextOccurrence()).first, Once.first);
}

TEST_F(MachineTest, AnUnknownInALoopDiffersInEachIteration) {
  Term Counter = M.enterLoop();
  EXPECT_TRUE(mentions(M.fresh(), Counter));
  M.leaveLoop();
  EXPECT_FALSE(mentions(M.fresh(), Counter));
}

TEST_F(MachineTest, AWriteThroughAChoiceOfPointersChangesEachOnItsCondition) {
  Term Y = M.cell(1);
  set(X, 0);
  set(Y, 0);
  set(T.ite(A, X, Y), 1);
  EXPECT_TRUE(holds(T.equal(is(X, 1), A)));
  EXPECT_TRUE(holds(T.equal(is(Y, 0), A)));
}

TEST_F(MachineTest, AGlobalStartsAsTheEnvironmentSaysAndItsStoresAreNoted) {
  EXPECT_EQ(M.read(M.heap(Global)), T.number(7));
  set(M.heap(Global), 8);
  set(X, 9);
  EXPECT_THAT(Stored, testing::ElementsAre(T.number(8)));
}

TEST_F(MachineTest, AWeakStoreKeepsPointersAndNoNumbers) {
  Term Handle = M.fresh();
  M.storeWeakly(Handle, T.number(1));
  EXPECT_FALSE(M.leadsToPointers(Handle));
  M.storeWeakly(Handle, X);
  EXPECT_TRUE(M.leadsToPointers(Handle));
  EXPECT_FALSE(M.weakContents(Handle)->IsPointerFree);
}

TEST_F(MachineTest, OnlyWhatIsNotRelevantIsForgottenForItsSize) {
  static constexpr Role Relevant{"relevant", Role::IsRelevant};
  Term Small = T.symbol(role::Pure, "f", {M.fresh(), M.fresh()});
  Term Kept = T.symbol(role::Pure, "f", {M.fresh(), M.fresh(Relevant)});
  EXPECT_EQ(M.havocIfLarge(Small, 3), Small);
  EXPECT_NE(M.havocIfLarge(Small, 2), Small);
  EXPECT_EQ(M.havocIfLarge(Kept, 2), Kept);
}

} // namespace
