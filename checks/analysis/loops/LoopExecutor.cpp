#include "checks/analysis/loops/LoopExecutor.h"
#include "checks/analysis/exec/Interpreter.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace samedev::analysis {

static constexpr unsigned MaxUnrolledIterations = 64;
static constexpr unsigned MaxCopies = 128;
/// Each thing that a loop changes settles within a few trials, but one can
/// depend on another.
static constexpr unsigned MaxTrials = 24;

struct LoopExecutor::Checkpoint {
  State Then;
  size_t Events;
  uint64_t Serial;
  size_t Summaries;
  size_t BackwardPasses;
  size_t Registrations;
};

LoopExecutor::Checkpoint LoopExecutor::checkpoint() const {
  return {I.Now,
          I.Events.size(),
          I.NextSerial,
          I.summaryCount(),
          I.BackwardPasses.size(),
          I.Registrations.size()};
}

void LoopExecutor::rollBack(const Checkpoint &C) {
  I.Now = C.Then;
  I.Events.resize(C.Events);
  llvm::erase_if(I.Jumps,
                 [&](const PendingJump &D) { return D.Serial >= C.Serial; });
  I.dropSummaries(C.Summaries);
  I.BackwardPasses.resize(C.BackwardPasses);
  I.Registrations.resize(C.Registrations);
}

/// How often the test is made, if the test and the step alone show that it is
/// not often. Otherwise 0.
unsigned LoopExecutor::countIterations(const Loop &L) {
  // A list that is built under conditions has one of a few lengths, and only
  // the last tests against it are open. Against any other length, all are.
  constexpr unsigned MaxOpenComparisons = 2;
  // A table of ops is worth unrolling whatever its length.
  unsigned Limit = I.isLoading() && Copies == 1
                       ? MaxUnrolledIterations * MaxUnrolledIterations
                       : std::min(MaxUnrolledIterations, MaxCopies / Copies);

  Checkpoint Start = checkpoint();
  Machine::Within Trial(I, I.nextOccurrence());
  unsigned Tests = 0;
  unsigned Open = 0;
  bool Ends = false;
  while (I.isLive() && !Ends && Tests <= Limit && Open <= MaxOpenComparisons) {
    Memory Before = I.Now.Cells;
    Term Test = L.Test();
    ++Tests;
    Ends = Test == I.T.False;
    // An unsigned comparison ends in a signed one.
    Term Atom = Test;
    while (Atom->is(TermKind::Not) ||
           (Atom->is(TermKind::Or) && Atom->operand(0)->is(TermKind::Less)))
      Atom = Atom->Operands.back();
    Open += Atom->is(TermKind::Less) || Atom->is(TermKind::Equal) ? 1 : 0;
    L.Step();
    if (I.Now.Cells.differences(Before).empty())
      break;
  }
  rollBack(Start);
  return Ends ? Tests : 0;
}

/// Whether no iteration can learn anything of devices. A loop over numbers can,
/// if its function keeps their indices.
bool LoopExecutor::isTrivial(const Loop &L) const {
  if (!L.IsArithmetic)
    return false;
  for (CellId Id = I.Frame; Id != L.FirstLocal; ++Id) {
    Term Value = I.valueIn(I.Now.Cells, Id);
    if (Value->is(TermKind::Element) || Value->is(TermKind::Cell))
      Value = I.read(Value->is(TermKind::Element) ? Value->operand(0) : Value);
    if (Value->is(TermKind::List) && Value->IsPointerFree &&
        Value->IsAboutDevices)
      return false;
  }
  return true;
}

void LoopExecutor::runIteration(const Loop &L, int64_t Exit) {
  auto Leave = [&] {
    I.jumpTo(Exit);
    return I.T.Absent;
  };
  I.branch(L.Test(), [&] { return I.T.Absent; }, Leave);
  if (I.isLive())
    L.Body();
  if (I.isLive())
    L.Step();
}

/// An iteration that sets the device and sets it back, under whatever
/// conditions, has not changed it.
void LoopExecutor::noteIfRestored(Term Saved, const Path *Head) {
  Terms &T = I.T;
  Term Same = I.isLive() ? T.equal(I.currentDevice(), T.member(Saved, "index"))
                         : T.False;
  if (Same == T.True ||
      (Same != T.False &&
       !I.Z.isPossible(I.conditionSince(Head, I.Now.Reached), T.mkNot(Same))))
    I.restoreDevice(Saved);
}

void LoopExecutor::runArbitraryIteration(const Loop &L, int64_t Exit) {
  int64_t Occurrence = I.nextOccurrence();
  Term Counter = I.fresh(Role::Counter);
  if (I.Counters.empty())
    I.BeforeLoops = I.Now.Reached;
  I.Counters.push_back(Counter);
  Term EarlierIterationsEnded = I.fresh(Role::Invariant);

  bool IsTrivial = isTrivial(L);
  Checkpoint Start = checkpoint();
  Widening Changes(I, Plans[Occurrence], Start.Then.Cells, L.FirstLocal);
  for (unsigned Trial = 1;; ++Trial) {
    Machine::Within Iteration(I, Occurrence);
    if (!IsTrivial)
      I.assume(I.T.toCondition(EarlierIterationsEnded));
    const Path *Head = I.Now.Reached;
    Changes.enterIteration();
    Term Device = I.saveDevice();
    runIteration(L, Exit);
    noteIfRestored(Device, Head);
    if (!I.isLive() || Changes.isCovered()) {
      I.Z.define(EarlierIterationsEnded,
                 Changes.describe(I.conditionSince(Head, I.Now.Reached)));
      break;
    }
    if (Trial == MaxTrials) {
      I.doubt("what a loop changes could not be summarised");
      break;
    }
    rollBack(Start);
  }
  I.Counters.pop_back();
  I.Now.Reached = nullptr;
}

void LoopExecutor::run(const Loop &L) {
  if (!I.isLive())
    return;
  int64_t Exit = NextExit--;
  uint64_t Since = I.NextSerial;
  if (unsigned Tests = isTrivial(L) ? 0 : countIterations(L)) {
    llvm::SaveAndRestore Unrolled(Copies, Copies * std::max(Tests - 1, 1U));
    for (unsigned Iteration = 0; Iteration != Tests && I.isLive(); ++Iteration)
      runIteration(L, Exit);
  }
  // The body may have moved the loop's end.
  if (I.isLive())
    runArbitraryIteration(L, Exit);
  I.joinAt(Exit, Since);
}

} // namespace samedev::analysis
