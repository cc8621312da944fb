#include "checks/analysis/loops/LoopExecutor.h"
#include "checks/analysis/state/Checkpoint.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace samedev::analysis {

static constexpr unsigned MaxUnrolledIterations = 64;
static constexpr unsigned MaxCopies = 128;
/// Each thing that a loop changes settles within a few trials, but one can
/// depend on another.
static constexpr unsigned MaxTrials = 24;

/// How often the test is made, if the test and the step alone show that it is
/// not often. Otherwise 0.
unsigned LoopExecutor::countIterations(const Loop &L) {
  // A list that is built under conditions has one of a few lengths, and only
  // the last tests against it are open. Against any other length, all are.
  constexpr unsigned MaxOpenComparisons = 2;
  // A table of ops is worth unrolling whatever its length.
  unsigned Limit = R.IsLoading && Copies == 1
                       ? MaxUnrolledIterations * MaxUnrolledIterations
                       : std::min(MaxUnrolledIterations, MaxCopies / Copies);

  Checkpoint Start(R);
  Machine::Within Trial(R.M, R.M.nextOccurrence());
  unsigned Tests = 0;
  unsigned Open = 0;
  bool Ends = false;
  while (R.M.isLive() && !Ends && Tests <= Limit &&
         Open <= MaxOpenComparisons) {
    Memory Before = R.M.Now.Cells;
    Term Test = L.Test();
    ++Tests;
    Ends = Test == R.T.False;
    // An unsigned comparison ends in a signed one.
    Term Atom = Test;
    while (Atom->is(TermKind::Not) ||
           (Atom->is(TermKind::Or) && Atom->operand(0)->is(TermKind::Less)))
      Atom = Atom->Operands.back();
    Open += Atom->is(TermKind::Less) || Atom->is(TermKind::Equal) ? 1 : 0;
    L.Step();
    if (R.M.Now.Cells.differences(Before).empty())
      break;
  }
  Start.rollBack();
  return Ends ? Tests : 0;
}

/// Whether no iteration can learn anything of devices. A loop over numbers can,
/// if its function keeps their indices.
bool LoopExecutor::isTrivial(const Loop &L) const {
  if (!L.IsArithmetic)
    return false;
  for (CellId Id = R.M.frame(); Id != L.FirstLocal; ++Id) {
    Term Value = R.M.valueIn(R.M.Now.Cells, Id);
    if (Value->is(TermKind::Element) || Value->is(TermKind::Cell))
      Value =
          R.M.read(Value->is(TermKind::Element) ? Value->operand(0) : Value);
    if (Value->is(TermKind::List) && Value->IsPointerFree && Value->IsRelevant)
      return false;
  }
  return true;
}

void LoopExecutor::runIteration(const Loop &L, int64_t Exit) {
  auto Leave = [&] {
    R.M.jumpTo(Exit);
    return R.T.Absent;
  };
  R.M.branch(L.Test(), [&] { return R.T.Absent; }, Leave);
  if (R.M.isLive())
    L.Body();
  if (R.M.isLive())
    L.Step();
}

/// An iteration that sets the device and sets it back, under whatever
/// conditions, has not changed it.
void LoopExecutor::noteIfRestored(Term Saved, const Path *Head) {
  Terms &T = R.T;
  Term Same = R.M.isLive()
                  ? T.equal(R.Devices.current(), T.member(Saved, "index"))
                  : T.False;
  if (Same == T.True ||
      (Same != T.False &&
       !R.Z.isPossible(R.M.conditionSince(Head, R.M.Now.Reached),
                       T.mkNot(Same))))
    R.Devices.restore(Saved);
}

void LoopExecutor::runArbitraryIteration(const Loop &L, int64_t Exit) {
  int64_t Occurrence = R.M.nextOccurrence();
  R.M.enterLoop();
  Term EarlierIterationsEnded = R.M.fresh(role::Invariant);

  bool IsTrivial = isTrivial(L);
  Checkpoint Start(R);
  Widening Changes(R.M, R.Z, Plans[Occurrence], Start.state().Cells,
                   L.FirstLocal);
  for (unsigned Trial = 1;; ++Trial) {
    Machine::Within Iteration(R.M, Occurrence);
    if (!IsTrivial)
      R.M.assume(R.T.toCondition(EarlierIterationsEnded));
    const Path *Head = R.M.Now.Reached;
    Changes.enterIteration();
    Term Device = R.Devices.save();
    runIteration(L, Exit);
    noteIfRestored(Device, Head);
    bool IsSettled = !R.M.isLive() || Changes.isCovered();
    if (IsSettled)
      R.Z.define(EarlierIterationsEnded,
                 Changes.describe(R.M.conditionSince(Head, R.M.Now.Reached)));
    if (R.isOutOfBudget()) {
      // The first trial is the first iteration. A later one has widened values
      // without the facts about them, so its faults are not certain.
      if (Trial != 1)
        Start.rollBack();
      R.giveUp();
      break;
    }
    if (IsSettled)
      break;
    if (Trial == MaxTrials) {
      R.Log.doubt("what a loop changes could not be summarised");
      break;
    }
    Start.rollBack();
  }
  R.M.leaveLoop();
  R.M.stop();
}

void LoopExecutor::run(const Loop &L) {
  if (!R.M.isLive())
    return;
  int64_t Exit = NextExit--;
  uint64_t Since = R.M.jumpMark();
  if (unsigned Tests = isTrivial(L) ? 0 : countIterations(L)) {
    llvm::SaveAndRestore Unrolled(Copies, Copies * std::max(Tests - 1, 1U));
    for (unsigned Iteration = 0; Iteration != Tests && R.M.isLive();
         ++Iteration)
      runIteration(L, Exit);
  }
  // The body may have moved the loop's end.
  if (R.M.isLive())
    runArbitraryIteration(L, Exit);
  R.M.joinAt(Exit, Since);
}

} // namespace samedev::analysis
