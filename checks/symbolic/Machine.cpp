#include "checks/symbolic/Machine.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace samedev::analysis {

Machine::Machine(Terms &T, Environment &Outside, int64_t Epoch)
    : T(T), Outside(Outside), Epoch(Epoch) {
  Now.Reached = new (Arena) Path{nullptr, T.True, T.True, 0};
  Entered = Now.Reached;
}

void Machine::raise() {
  if (HasHandler)
    jumpTo(ThrowLabel);
  Now.Reached = nullptr;
}

void Machine::require(Term Condition) {
  if (!HasHandler) {
    assume(Condition);
    return;
  }
  branch(
      Condition, [&] { return T.Absent; },
      [&] {
        raise();
        return T.Absent;
      });
}

void Machine::mayThrow() {
  if (HasHandler)
    require(freshCondition());
}

Term Machine::join(State Other) {
  if (!Other.Reached)
    return T.True;
  if (!isLive()) {
    Now = std::move(Other);
    return T.False;
  }
  Term IsMine = nullptr;
  Now.Reached = unite(Now.Reached, Other.Reached, &IsMine);
  for (CellId Id : Now.Cells.differences(Other.Cells))
    Now.Cells.set(
        Id, T.ite(IsMine, valueIn(Now.Cells, Id), valueIn(Other.Cells, Id)));
  return IsMine;
}

Term Machine::branch(Term Condition, llvm::function_ref<Term()> Then,
                     llvm::function_ref<Term()> Else) {
  if (!isLive())
    return T.Absent;
  if (Condition->is(TermKind::Truth))
    return Condition == T.True ? Then() : Else();

  State Other = Now;
  Now.Reached = extend(Now.Reached, Condition);
  Term ThenValue = Then();
  std::swap(Now, Other);
  Now.Reached = extend(Now.Reached, T.mkNot(Condition));
  Term ElseValue = Else();
  Term IsElse = join(std::move(Other));
  return T.ite(IsElse, ElseValue, ThenValue);
}

Term Machine::forEachCase(Term Value, llvm::function_ref<Term(Term)> Each) {
  llvm::SmallVector<Case> Cases = T.cases(T.toNumber(Value));
  auto From = [&](auto &Self, size_t Index) -> Term {
    if (Index + 1 == Cases.size())
      return Each(Cases[Index].Value);
    return branch(
        Cases[Index].When, [&] { return Each(Cases[Index].Value); },
        [&] { return Self(Self, Index + 1); });
  };
  return From(From, 0);
}

Term Machine::anyOf(size_t Count,
                    llvm::function_ref<Term(size_t)> Alternative) {
  if (Count == 1)
    return Alternative(0);
  return branch(
      freshCondition(), [&] { return anyOf(Count - 1, Alternative); },
      [&] { return Alternative(Count - 1); });
}

void Machine::jumpTo(int64_t Label) {
  if (isLive())
    Jumps.push_back({Label, Now, NextSerial++, Step});
  Now.Reached = nullptr;
}

void Machine::joinAt(int64_t Label, uint64_t Since) {
  // The latest to leave shares the most with the paths that are here.
  for (size_t I = Jumps.size(); I-- != 0;)
    if (Jumps[I].Label == Label && Jumps[I].Serial >= Since) {
      State Arrived = std::move(Jumps[I].Then);
      Jumps.erase(Jumps.begin() + static_cast<ptrdiff_t>(I));
      join(std::move(Arrived));
    }
}

void Machine::forEachJump(uint64_t Since, llvm::function_ref<void()> Body) {
  // `Body` may add jumps, which would move these.
  for (size_t I : llvm::seq(Jumps.size())) {
    if (Jumps[I].Serial < Since || !Jumps[I].Then.Reached)
      continue;
    std::swap(Now, Jumps[I].Then);
    Body();
    std::swap(Now, Jumps[I].Then);
  }
}

void Machine::dropJumps(uint64_t Since) {
  llvm::erase_if(Jumps,
                 [&](const PendingJump &J) { return J.Serial >= Since; });
}

void Machine::withHandler(bool HasOne, llvm::function_ref<void()> Body) {
  llvm::SaveAndRestore Catching(HasHandler, HasOne);
  Body();
}

Term Machine::withFrame(llvm::ArrayRef<Term> Arguments, CellId Slots,
                        llvm::function_ref<Term()> Body,
                        llvm::function_ref<void(const void *From)> Stray) {
  Within Call(*this, nextOccurrence());
  llvm::SaveAndRestore InFrame(Frame, Top);
  llvm::SaveAndRestore Reserved(Top, Top + Slots);
  llvm::SaveAndRestore FromPath(Entered, Now.Reached);
  llvm::SaveAndRestore FromSerial(FirstSerial, NextSerial);

  Now.Cells.popStack(Frame);
  for (auto [Slot, Value] : llvm::enumerate(Arguments))
    Now.Cells.set(Frame + static_cast<CellId>(Slot), Value);
  Term Result = Body();
  Now.Cells.popStack(Frame);

  auto IsStray = [&](const PendingJump &J) {
    return J.Serial >= FirstSerial && J.Label != ThrowLabel;
  };
  for (PendingJump &J : llvm::make_filter_range(Jumps, IsStray)) {
    llvm::SaveAndRestore Left(Now, J.Then);
    Stray(J.From);
  }
  llvm::erase_if(Jumps, IsStray);
  return Result;
}

Term Machine::withCell(Term Value, llvm::function_ref<Term(Term)> Body) {
  llvm::SaveAndRestore Reserved(Top, Top + 1);
  Term Place = cell(Top - 1);
  write(Place, Value);
  return Body(Place);
}

Term Machine::enterLoop() {
  if (Counters.empty())
    BeforeLoops = Now.Reached;
  return Counters.emplace_back(fresh(role::Counter));
}

void Machine::startAfresh(llvm::function_ref<void()> Body) {
  llvm::SaveAndRestore NoLoops(Counters, {});
  Now = {Entered, {}};
  Body();
}

int64_t Machine::nextOccurrence() {
  return Occurrences
      .try_emplace({Occurrence, Step, Counts[Step]++}, Occurrences.size() + 1)
      .first->second;
}

Term Machine::fresh(const Role &From) {
  ++FreshCount;
  int64_t Number = nextOccurrence();
  return T.symbol(From, "", Counters, Epoch < 0 ? -Number : Number);
}

Term Machine::freshFrom(llvm::ArrayRef<Term> Values) {
  llvm::SmallSetVector<Term, 4> Operands;
  Operands.insert(fresh());
  for (Term Value : Values)
    for (Term Source : sourcesOf(Value))
      // Only whether it may be mentioned matters, so it is kept simple.
      if (Source->Mentions == 0 && !Source->IsRelevant)
        Operands.insert(Source);
  return Operands.size() == 1
             ? Operands.front()
             : T.symbol(role::Derived, "", Operands.getArrayRef());
}

Term Machine::havocIfLarge(Term Value, unsigned MaxWeight) {
  if (Value->Weight <= MaxWeight || Value->is(role::Derived) ||
      !Value->IsScalar || Value->IsEnumerated || Value->HasIdentity ||
      Value->IsRelevant)
    return Value;
  Term Unknown = freshFrom(Value);
  return Value->isCondition() ? T.toCondition(Unknown) : Unknown;
}

Machine::Within::Within(Machine &M, int64_t Occurrence)
    : M(M), Outer(std::exchange(M.Occurrence, Occurrence)) {
  M.Counts.swap(OuterCounts);
}

Machine::Within::~Within() {
  M.Occurrence = Outer;
  M.Counts.swap(OuterCounts);
}

} // namespace samedev::analysis
