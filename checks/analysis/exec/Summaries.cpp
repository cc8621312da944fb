// Reuses what a call did for later calls with the same inputs. A
// call can be reused if it changed nothing outside its frame: then all that it
// leaves is a result, events, and the condition on which it returns.

#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/exec/ArgumentAbstraction.h"
#include "checks/analysis/exec/Interpreter.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace samedev::analysis {

/// Up to this many events of one call each keep their own call stack.
static constexpr size_t MaxSeparateEvents = 24;
/// A call with more is summarised only once its function is called again.
static constexpr size_t MaxEventsKeptUnasked = 256;

/// A function whose runs have come to all of these is from then on run once
/// for all arguments with one abstraction.
static constexpr unsigned MinCostlyRuns = 8;
static constexpr uint64_t MinCostlyEffort = 200'000;
static constexpr uint64_t MinCostlyEffortEach = 2000;

void Interpreter::dropSummaries(size_t Count) {
  while (SummaryOrder.size() > Count)
    Summaries.erase(SummaryOrder.pop_back_val());
}

/// The same for the streams of one device that are obtained at one place.
static Term bySite(Machine &M, Term Stream) {
  if (!Stream->is(TermKind::Stream) || Stream->Number < 0 ||
      Stream->Number >= std::ssize(M.Origins))
    return Stream;
  Site At = M.Origins[Stream->Number].At;
  if (!At.isValid())
    return Stream;
  Terms &T = M.T;
  return T.make(TermKind::Literal,
                {T.make(TermKind::Stream, Stream->Operands, 0, Stream->Name),
                 T.number(At.Loc.Line), T.number(At.Loc.Column)},
                0, At.path());
}

/// Unites the events that differ only in their paths, as those of one launch in
/// the many instances of a template do.
void Interpreter::mergeEvents(size_t First) {
  if (Events.size() - First <= MaxSeparateEvents)
    return;
  using Paths = std::pair<const Path *, const Path *>;
  std::map<llvm::SmallVector<uint64_t, 16>, size_t> Seen;
  // By an event that is kept, the paths of it and of its twins.
  llvm::MapVector<size_t, llvm::SmallVector<Paths, 2>> Twins;
  size_t Kept = First;
  bool IsApproximate = false;
  for (size_t I = First; I != Events.size(); ++I) {
    Event &E = Events[I];
    llvm::SmallVector<uint64_t, 16> Key = {
        static_cast<uint64_t>(E.Kind), E.At.Loc.Line, E.At.Loc.Column,
        T.make(TermKind::Text, {}, 0, E.At.File ? E.At.path() : "")->Id,
        T.make(TermKind::Text, {}, 0, E.What)->Id};
    // An event must not move ahead of what makes it uncertain.
    IsApproximate |= E.Kind == EventKind::Approximation;
    Key.push_back(IsApproximate ? 1 : 0);
    for (Term Part : {E.Current, E.Global, E.AnyPackCheck})
      Key.push_back(Part ? Part->Id : 0);
    for (const Buffer &B : E.Buffers)
      Key.append({B.When->Id, B.Tensor->Id});

    for (const Case &Each : llvm::concat<Case>(E.Streams, E.GlobalPointers))
      Key.append({Each.When->Id, bySite(*this, Each.Value)->Id});

    auto [It, IsNew] = Seen.try_emplace(std::move(Key), Kept);
    if (!IsNew) {
      Event &Twin = Events[It->second];
      for (Term Source : E.Sources)
        if (!llvm::is_contained(Twin.Sources, Source))
          Twin.Sources.push_back(Source);
      auto &All = Twins[It->second];
      if (All.empty())
        All.emplace_back(Twin.Reached, Twin.BeforeLoops);
      All.emplace_back(E.Reached, E.BeforeLoops);
    } else if (Kept++ != I) {
      Events[Kept - 1] = std::move(E);
    }
  }
  Events.resize(Kept);

  // In a chain of `else if`, the last two paths share the most.
  for (auto &[Index, All] : Twins) {
    Event &E = Events[Index];
    std::tie(E.Reached, E.BeforeLoops) = All.pop_back_val();
    for (auto [Reached, Outside] : llvm::reverse(All)) {
      bool IsInLoop = E.BeforeLoops != E.Reached || Outside != Reached;
      E.Reached = unite(E.Reached, Reached);
      E.BeforeLoops = IsInLoop ? unite(E.BeforeLoops, Outside) : E.Reached;
    }
  }
}

Term Interpreter::replay(const Summary &S) {
  llvm::SmallDenseMap<const StackFrame *, const StackFrame *> Moved = {
      {S.Stack, Stack}};
  auto Rebase = [&](auto &Self, const StackFrame *A) -> const StackFrame * {
    if (const StackFrame *Known = Moved.lookup(A))
      return Known;
    auto *Copy = new (Arena) StackFrame(*A);
    Copy->Caller = Self(Self, A->Caller);
    return Moved[A] = Copy;
  };
  for (Event E : S.Events) {
    E.Reached = extend(Now.Reached, conditionSince(S.Entered, E.Reached));
    E.BeforeLoops =
        Counters.empty()
            ? extend(Now.Reached, conditionSince(S.Entered, E.BeforeLoops))
            : BeforeLoops;
    E.Stack = Rebase(Rebase, E.Stack);
    if (E.Reached)
      Events.push_back(std::move(E));
  }
  for (const auto &Input : S.Inputs)
    Touched.push_back(Input.first);
  const Path *Start = Now.Reached;
  Now.Reached = extend(Start, S.Returns);
  dropRepeats(Start);
  return S.Result;
}

Term Interpreter::summaryKey(const LinkedFunction &F,
                             llvm::ArrayRef<Term> Inputs) {
  llvm::SmallVector<Term> All(Inputs);
  llvm::append_range(All, Counters);
  All.push_back(T.truth(Handlers != 0));
  return T.make(TermKind::Function, All, F.Index);
}

const Interpreter::Summary *Interpreter::findSummary(Term Key) {
  auto It = Summaries.find(Key);
  if (It == Summaries.end())
    return nullptr;
  for (auto [Id, Value] : It->second.Inputs)
    if (valueIn(Now.Cells, Id) != Value)
      return nullptr;
  return &It->second;
}

bool Interpreter::isCostly(const LinkedFunction &F) const {
  Cost Spent = Costs.lookup(&F);
  return Spent.Runs >= MinCostlyRuns && Spent.Effort >= MinCostlyEffort &&
         Spent.Effort >= Spent.Runs * MinCostlyEffortEach &&
         !Spent.HadEffects && !isLoading();
}

/// A check may depend on what an abstraction leaves out, so a fault that is
/// found in these tensors from here on is not certain.
void Interpreter::approximate(const LinkedFunction &F,
                              llvm::ArrayRef<Term> Values) {
  llvm::SmallVector<Operand> Arguments;
  for (auto [Position, Value] : llvm::enumerate(Values))
    if (!F.parameterType(Position).isPlain())
      Arguments.push_back({Value, F.parameterType(Position),
                           F->Parameters[Position].IsReference});
  llvm::SmallSetVector<Term, 8> Devices;
  for (const Buffer &B : exposedBy(*this, Arguments))
    if (callerTensorOf(B.Device))
      Devices.insert(B.Device);
  // It is the same for every call on these tensors, so that all are merged.
  llvm::SmallVector<Buffer> Tensors;
  for (Term Device : Devices)
    Tensors.push_back({T.True, callerTensorOf(Device), Device});
  llvm::SaveAndRestore AtEntry(Here, Own.Entry ? Own.Entry->site() : Here);
  if (!Tensors.empty())
    record(EventKind::Approximation, Tensors,
           "it makes too many different calls to follow each one");
}

Term Interpreter::runAbstractly(const LinkedFunction &F,
                                llvm::ArrayRef<Term> Values) {
  approximate(F, Values);
  AbstractCall Call(*this, F, Values);
  llvm::SmallVector<Term> Inputs(Call.abstractions());
  // Its result is an abstraction, which no exact call may get.
  Inputs.push_back(T.Absent);
  Term Key = summaryKey(F, Inputs);
  if (const Summary *Known = findSummary(Key))
    return concretize(*this, replay(*Known));
  return summarise(F, Key, /*Abstractions=*/true,
                   [&] { return runBody(F, Call.values()); });
}

Term Interpreter::runSummarised(const LinkedFunction &F,
                                llvm::ArrayRef<Term> Values) {
  llvm::SaveAndRestore Called(Stack, makeFrame(F, Values));
  Term Key = summaryKey(F, Values);
  if (const Summary *Known = findSummary(Key))
    return replay(*Known);
  if (isCostly(F))
    return runAbstractly(F, Values);
  return summarise(F, Key, /*Abstractions=*/false,
                   [&] { return runBody(F, Values); });
}

Term Interpreter::summarise(const LinkedFunction &F, Term Key,
                            bool Abstractions, llvm::function_ref<Term()> Run) {
  uint64_t EffortBefore = effort();
  State Before = Now;
  size_t FirstTouched = Touched.size();
  size_t FirstEvent = Events.size();
  size_t Jumped = Jumps.size();
  uint64_t FreshBefore = FreshCount;
  uint64_t UnrepeatableBefore = Unrepeatable;
  Term Result = Run();
  mergeEvents(FirstEvent);

  auto Mine = Touched.begin() + static_cast<ptrdiff_t>(FirstTouched);
  std::sort(Mine, Touched.end());
  Touched.erase(std::unique(Mine, std::lower_bound(Mine, Touched.end(), Top)),
                Touched.end());

  bool HadEffects =
      Unrepeatable != UnrepeatableBefore || Jumps.size() != Jumped;
  Summary S;
  for (CellId Id : llvm::drop_begin(Touched, FirstTouched)) {
    Term Value = valueIn(Before.Cells, Id);
    HadEffects |= isLive() && valueIn(Now.Cells, Id) != Value;
    S.Inputs.emplace_back(Id, Value);
  }
  Cost &Spent = Costs[&F];
  Spent = {Spent.Runs + 1, Spent.Effort + (effort() - EffortBefore),
           HadEffects};
  const Path *Returned = Now.Reached;
  dropRepeats(Before.Reached);
  // Each level of a chain would keep a copy of all the events below it.
  if (HadEffects ||
      (Spent.Runs == 1 && Events.size() - FirstEvent > MaxEventsKeptUnasked))
    return Result;

  // Two calls must not share an unknown result, which may differ between them.
  if (FreshCount == FreshBefore || Result == T.Absent ||
      Result->is(TermKind::Number))
    S.Result = Result;
  else if (Abstractions)
    if (Term Abstraction = abstractionOf(*this, Result, {*F.File, F->Result});
        isSelfContained(T, Abstraction)) {
      S.Result = Abstraction;
      Result = concretize(*this, Abstraction);
    }
  if (S.Result) {
    S.Returns = conditionSince(Before.Reached, Returned);
    S.Entered = Before.Reached;
    S.Stack = Stack;
    llvm::append_range(S.Events, llvm::drop_begin(Events, FirstEvent));
    Summaries[Key] = std::move(S);
    SummaryOrder.push_back(Key);
  }
  return Result;
}

} // namespace samedev::analysis
