#include "checks/symbolic/Machine.h"
#include "checks/analysis/domain/Streams.h"
#include "checks/analysis/domain/Tensors.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace samedev::analysis {

/// Past this size, what two joined paths knew of plain numbers is forgotten.
static constexpr unsigned MaxConditionWeight = 1000;
/// The same for the paths of one event, on which nothing more is built.
static constexpr unsigned MaxEventWeight = 60'000;

static constexpr unsigned MaxFactWeight = 20;

/// How many of a path's last conditions are searched for one that is repeated.
static constexpr unsigned MaxLookBack = 48;

namespace {

/// Finds the small conditions that a condition implies by its form alone.
class FactFinder {
public:
  llvm::ArrayRef<Term> of(Term A) {
    if (auto It = Known.find(A); It != Known.end())
      return It->second;
    llvm::SmallSetVector<Term, 16> Facts;
    walk(A, [&](Term Part) {
      if (Part->is(TermKind::Or))
        addShared(Part, Facts);
      else if (!Part->is(TermKind::And) && Part->Weight <= MaxFactWeight)
        Facts.insert(Part);
      return Part->is(TermKind::And);
    });
    return Known[A] = Facts.getArrayRef().copy(Arena);
  }

private:
  void addShared(Term Either, llvm::SmallSetVector<Term, 16> &Facts) {
    llvm::ArrayRef<Term> Left = of(Either->operand(0));
    if (Left.empty())
      return;
    llvm::SmallPtrSet<Term, 16> Right(llvm::from_range, of(Either->operand(1)));
    for (Term Fact : Left)
      if (Right.contains(Fact))
        Facts.insert(Fact);
  }

  llvm::BumpPtrAllocator Arena;
  llvm::DenseMap<Term, llvm::ArrayRef<Term>> Known;
};

} // namespace

Machine::Machine(Terms &T, Solver &Z, int64_t Epoch)
    : T(T), Z(Z), Epoch(Epoch),
      CurrentDevice(heap(T.symbol(Role::Ambient, "", {}, Epoch))),
      DeviceSetBy(heap(T.number(-1))), IsSettled(flag("settled")),
      IsTorchBehind(flag("torch is behind")),
      ChosenStream(heap(T.number(CallersStream))) {
  Now.Reached = new (Arena) Path{nullptr, T.True, T.True, 0};
  Entered = Now.Reached;
}

const Path *Machine::extend(const Path *Before, Term Condition) {
  if (!Before || Condition == T.False)
    return nullptr;
  if (Condition == T.True)
    return Before;
  return new (Arena) Path{Before, Condition, T.mkAnd(Before->All, Condition),
                          Before->Length + 1};
}

void Machine::assume(Term Condition) {
  // Only this function's own conditions are consulted, so that what it does is
  // the same for every caller, and can be reused.
  const Path *Known = Now.Reached;
  for (unsigned I = 0;
       I != MaxLookBack && Known && Known->Length > Entered->Length;
       ++I, Known = Known->Before)
    if (Known->Last == Condition)
      return;
  Now.Reached = extend(Now.Reached, Condition);
}

void Machine::raise() {
  if (Handlers != 0)
    jumpTo(ThrowLabel);
  Now.Reached = nullptr;
}

void Machine::require(Term Condition) {
  if (Handlers == 0) {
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
  if (Handlers != 0)
    require(freshCondition());
}

Term Machine::conditionSince(const Path *Start, const Path *End) {
  if (!End)
    return T.False;
  Term Result = T.True;
  for (; End->Length > Start->Length; End = End->Before)
    Result = T.mkAnd(End->Last, Result);
  return Result;
}

static void forEachConjunct(Term Condition,
                            llvm::function_ref<void(Term)> Visit) {
  walk(Condition, [&](Term Part) {
    if (!Part->is(TermKind::And))
      Visit(Part);
    return Part->is(TermKind::And);
  });
}

/// The condition without those of its conjuncts that are known.
static Term without(Terms &T, Term Condition,
                    const llvm::DenseSet<Term> &Known) {
  llvm::SmallVector<Term> Kept;
  bool KeepsAll = true;
  forEachConjunct(Condition, [&](Term Part) {
    if (Known.contains(Part))
      KeepsAll = false;
    else
      Kept.push_back(Part);
  });
  if (KeepsAll)
    return Condition;
  Term Rest = T.True;
  for (Term Part : Kept)
    Rest = T.mkAnd(Rest, Part);
  return Rest;
}

/// Takes the conjuncts that two conditions share out of both.
static Term takeShared(Terms &T, Term &First, Term &Second) {
  llvm::DenseSet<Term> InFirst;
  forEachConjunct(First, [&](Term Part) { InFirst.insert(Part); });
  llvm::DenseSet<Term> InBoth;
  Term Shared = T.True;
  forEachConjunct(Second, [&](Term Part) {
    if (InFirst.contains(Part) && InBoth.insert(Part).second)
      Shared = T.mkAnd(Shared, Part);
  });
  First = without(T, First, InBoth);
  Second = without(T, Second, InBoth);
  return Shared;
}

void Machine::dropRepeats(const Path *Start) {
  constexpr unsigned MaxShortWeight = 200;
  if (!isLive())
    return;
  llvm::SmallVector<const Path *> Added;
  unsigned Weight = 0;
  for (const Path *Each = Now.Reached; Each->Length > Start->Length;
       Each = Each->Before) {
    Added.push_back(Each);
    Weight += Each->Last->Weight;
  }
  if (Weight <= MaxShortWeight)
    return;

  llvm::DenseSet<Term> Known;
  for (const Path *Each = Start; Each->Length > Entered->Length &&
                                 Start->Length - Each->Length < MaxLookBack;
       Each = Each->Before)
    forEachConjunct(Each->Last, [&](Term Part) { Known.insert(Part); });
  if (Known.empty())
    return;
  Now.Reached = Start;
  for (const Path *Each : llvm::reverse(Added)) {
    Term Rest = without(T, Each->Last, Known);
    Now.Reached = Rest == Each->Last && Now.Reached == Each->Before
                      ? Each
                      : extend(Now.Reached, Rest);
  }
}

const Path *Machine::unite(const Path *A, const Path *B, Term *IsFirst) {
  const Path *Left = A;
  const Path *Right = B;
  // The first step that each takes on its own.
  const Path *LeftTurn = nullptr;
  const Path *RightTurn = nullptr;
  while (Left != Right) {
    bool IsLeftLonger = Left->Length >= Right->Length;
    const Path *&Longer = IsLeftLonger ? Left : Right;
    (IsLeftLonger ? LeftTurn : RightTurn) = Longer;
    Longer = Longer->Before;
  }

  if (!IsFirst && (!LeftTurn || !RightTurn))
    return Left;

  bool AreOpposite =
      LeftTurn && RightTurn && LeftTurn->Last == T.mkNot(RightTurn->Last);
  Term First = conditionSince(AreOpposite ? LeftTurn : Left, A);
  Term Second = conditionSince(AreOpposite ? RightTurn : Left, B);
  Term Test = AreOpposite ? LeftTurn->Last : First;
  if (IsFirst)
    *IsFirst = Test;
  // What is left may then say nothing of devices, and so be cheap to ask about.
  Term Shared = First->IsAboutDevices && Second->IsAboutDevices
                    ? takeShared(T, First, Second)
                    : T.True;
  Term Either =
      AreOpposite ? T.ite(Test, First, Second) : T.mkOr(First, Second);
  Term Short =
      havocIfLarge(Either, IsFirst ? MaxConditionWeight : MaxEventWeight);
  // What holds on every way here is kept: a check may depend on it too.
  if (Short != Either) {
    FactFinder Facts;
    for (Term Fact : Facts.of(Either))
      Short = T.mkAnd(Short, Fact);
  }
  return extend(Left, T.mkAnd(Shared, Short));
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
    Jumps.push_back({Label, Now, NextSerial++, Here});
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

int64_t Machine::nextOccurrence() {
  return Occurrences
      .try_emplace({Occurrence, Step, Counts[Step]++}, Occurrences.size() + 1)
      .first->second;
}

Term Machine::fresh(Role From) {
  ++FreshCount;
  int64_t Number = nextOccurrence();
  return T.symbol(From, "", Counters, Epoch < 0 ? -Number : Number);
}

static constexpr llvm::StringLiteral Derived = "derived from";

Term Machine::freshFrom(llvm::ArrayRef<Term> Values) {
  llvm::SmallSetVector<Term, 4> Operands;
  Operands.insert(fresh());
  for (Term Value : Values)
    for (Term Source : sourcesOf(Value))
      // Only whether it may be mentioned matters, so it is kept simple.
      if (Source->Mentions == 0 && !Source->IsAboutDevices)
        Operands.insert(Source);
  return Operands.size() == 1
             ? Operands.front()
             : T.symbol(Role::Pure, Derived, Operands.getArrayRef());
}

Term Machine::havocIfLarge(Term Value, unsigned MaxWeight) {
  if (Value->Weight <= MaxWeight || Value->Name == Derived ||
      !Value->IsScalar || Value->IsEnumerated || Value->HasIdentity ||
      Value->IsAboutDevices)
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

int64_t Machine::addOrigin(llvm::StringRef Call, Term Device,
                           DeviceAccess Access) {
  if (Epoch < 0)
    return -1;
  auto [It, IsNew] = OriginAt.try_emplace(nextOccurrence(), Origins.size());
  if (IsNew)
    Origins.emplace_back();
  Origins[It->second] = {Stack, Here, Call, Device, false, Access};
  return It->second;
}

Term Machine::torchDevice() {
  // The flag implies the other, but a loop may have forgotten that.
  Term IsBehind = T.mkAnd(isPutOff(T), T.toCondition(read(IsTorchBehind)));
  return T.ite(IsBehind, CurrentDevice->operand(0), currentDevice());
}

void Machine::setDevice(Term Index, llvm::StringRef Call, bool BypassesTorch) {
  Index = T.toNumber(Index);
  write(CurrentDevice, T.ite(isGpu(T, Index), Index, currentDevice()));
  if (BypassesTorch) {
    write(IsTorchBehind,
          T.mkAnd(isPutOff(T), T.mkNot(T.toCondition(read(IsSettled)))));
  } else if (isGpu(T, Index) != T.False) {
    write(IsSettled, T.True);
    write(IsTorchBehind, T.False);
  }
  int64_t Mark =
      addOrigin(Call, nullptr,
                BypassesTorch ? DeviceAccess::SetsCuda : DeviceAccess::None);
  if (Mark >= 0)
    Origins[Mark].SetsDevice = !Call.empty();
  write(DeviceSetBy, T.number(Mark));
}

void Machine::applyTorchDevice() {
  write(CurrentDevice, torchDevice());
  write(IsTorchBehind, T.False);
  // Not `write`, or no call that asks for a stream could be summarised. A
  // summary that loses this only takes a switch for put off that is not.
  Now.Cells.set(heapCell(IsSettled->operand(0)), T.True);
}

Term Machine::saveDevice() {
  return T.record({{"index", currentDevice()},
                   {"set by", read(DeviceSetBy)},
                   {"settled", read(IsSettled)},
                   {"behind", read(IsTorchBehind)}});
}

void Machine::restoreDevice(Term Saved) {
  write(CurrentDevice, T.toNumber(T.member(Saved, "index")));
  write(DeviceSetBy, T.toNumber(T.member(Saved, "set by")));
  write(IsSettled, T.toCondition(T.member(Saved, "settled")));
  write(IsTorchBehind, T.toCondition(T.member(Saved, "behind")));
  if (Term Stream = T.member(Saved, "stream"); Stream != T.Absent)
    chooseStream(Stream);
}

void Machine::resetDevice(Term Index) {
  restoreDevice(T.record({{"index", Index},
                          {"set by", T.number(-1)},
                          {"settled", T.True},
                          {"behind", T.False}}));
}

Event *Machine::record(EventKind Kind, llvm::ArrayRef<Buffer> Buffers,
                       std::string What) {
  if (!isLive())
    return nullptr;
  Event E;
  E.Kind = Kind;
  E.Reached = Now.Reached;
  E.BeforeLoops = Counters.empty() ? Now.Reached : BeforeLoops;
  E.Stack = Stack;
  E.At = Here;
  E.InMacro = InMacro;
  E.What = std::move(What);
  E.Buffers.assign(Buffers);
  if (Kind == EventKind::Work || Kind == EventKind::Setup ||
      Kind == EventKind::UnknownDevice || Kind == EventKind::Exit) {
    E.Current = currentDevice();
    E.SetBy = read(DeviceSetBy);
  }
  return &Events.emplace_back(std::move(E));
}

} // namespace samedev::analysis
