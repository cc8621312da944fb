#include "checks/analysis/exec/Summaries.h"
#include "checks/analysis/exec/ArgumentAbstraction.h"
#include "checks/analysis/exec/Evaluator.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"
#include <map>

namespace samedev::analysis {

/// Up to this many events of one call each keep their own call stack.
static constexpr size_t MaxSeparateEvents = 24;
/// A call with more is summarised only once its function is called again.
static constexpr size_t MaxEventsKeptUnasked = 256;

/// The same for the streams of one device that are obtained at one place.
static Term bySite(RunContext &R, Term Stream) {
  if (!Stream->is(role::Stream) || Stream->Number < 0 ||
      Stream->Number >= std::ssize(R.Origins.all()))
    return Stream;
  Site At = R.Origins.all()[Stream->Number].At;
  if (!At.isValid())
    return Stream;
  Terms &T = R.T;
  return T.make(TermKind::Literal,
                {T.object(*Stream->From, Stream->Operands),
                 T.number(At.Loc.Line), T.number(At.Loc.Column)},
                0, At.path());
}

/// Unites the events that differ only in their paths, as those of one launch in
/// the many instances of a template do.
static void mergeEvents(RunContext &R, size_t First) {
  Terms &T = R.T;
  std::vector<Event> &Events = R.Log.trace().Events;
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
      Key.append({Each.When->Id, bySite(R, Each.Value)->Id});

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
      E.Reached = R.M.unite(E.Reached, Reached);
      E.BeforeLoops = IsInLoop ? R.M.unite(E.BeforeLoops, Outside) : E.Reached;
    }
  }
}

Term replay(RunContext &R, const Summary &S) {
  llvm::SmallDenseMap<const StackFrame *, const StackFrame *> Moved = {
      {S.Stack, R.At.Stack}};
  auto Rebase = [&](auto &Self, const StackFrame *A) -> const StackFrame * {
    if (const StackFrame *Known = Moved.lookup(A))
      return Known;
    auto *Copy = new (R.At.Frames) StackFrame(*A);
    Copy->Caller = Self(Self, A->Caller);
    return Moved[A] = Copy;
  };
  for (Event E : S.Events) {
    E.Reached =
        R.M.extend(R.M.Now.Reached, R.M.conditionSince(S.Entered, E.Reached));
    E.BeforeLoops =
        R.M.counters().empty()
            ? R.M.extend(R.M.Now.Reached,
                         R.M.conditionSince(S.Entered, E.BeforeLoops))
            : R.M.beforeLoops();
    E.Stack = Rebase(Rebase, E.Stack);
    if (E.Reached)
      R.Log.trace().Events.push_back(std::move(E));
  }
  for (const auto &Input : S.Inputs)
    R.M.noteAccess(Input.first);
  const Path *Start = R.M.Now.Reached;
  R.M.Now.Reached = R.M.extend(Start, S.Returns);
  R.M.dropRepeats(Start);
  return S.Result;
}

bool isCostly(const RunContext &R, const LinkedFunction &F) {
  return !R.IsLoading && R.Summaries.isCostly(F);
}

void approximate(RunContext &R, const LinkedFunction &F,
                 llvm::ArrayRef<Term> Values) {
  Terms &T = R.T;
  llvm::SmallVector<Operand> Arguments;
  for (auto [Position, Value] : llvm::enumerate(Values))
    if (!F.parameterType(Position).isPlain())
      Arguments.push_back({Value, F.parameterType(Position),
                           F->Parameters[Position].IsReference});
  llvm::SmallSetVector<Term, 8> Devices;
  for (const Buffer &B : exposedBy(R, Arguments))
    if (callerTensorOf(B.Device))
      Devices.insert(B.Device);
  // It is the same for every call on these tensors, so that all are merged.
  llvm::SmallVector<Buffer> Tensors;
  for (Term Device : Devices)
    Tensors.push_back({T.True, callerTensorOf(Device), Device});
  llvm::SaveAndRestore AtEntry(
      R.At.Here, R.Log.trace().Entry ? R.Log.trace().Entry->site() : R.At.Here);
  if (!Tensors.empty())
    R.Log.record(EventKind::Approximation, Tensors,
                 "it makes too many different calls to follow each one");
}

static Term runAbstractly(RunContext &R, const LinkedFunction &F,
                          llvm::ArrayRef<Term> Values) {
  Terms &T = R.T;
  approximate(R, F, Values);
  AbstractCall Call(R, F, Values);
  llvm::SmallVector<Term> Inputs(Call.abstractions());
  // Its result is an abstraction, which no exact call may get.
  Inputs.push_back(T.Absent);
  Term Key = R.Summaries.keyOf(F, Inputs);
  if (const Summary *Known = R.Summaries.find(Key))
    return concretize(R, replay(R, *Known));
  return summarise(R, F, Key, /*IsAbstract=*/true,
                   [&] { return evaluateBody(R, F, Call.values()); });
}

Term runSummarised(RunContext &R, const LinkedFunction &F,
                   llvm::ArrayRef<Term> Values) {

  Term Key = R.Summaries.keyOf(F, Values);
  if (const Summary *Known = R.Summaries.find(Key))
    return replay(R, *Known);
  if (isCostly(R, F))
    return runAbstractly(R, F, Values);
  return summarise(R, F, Key, /*IsAbstract=*/false,
                   [&] { return evaluateBody(R, F, Values); });
}

Term summarise(RunContext &R, const LinkedFunction &F, Term Key,
               bool IsAbstract, llvm::function_ref<Term()> Body) {
  Terms &T = R.T;
  uint64_t EffortBefore = R.Steps.effort();
  State Before = R.M.Now;
  size_t FirstAccess = R.M.accessMark();
  size_t FirstEvent = R.Log.size();
  size_t Jumped = R.M.pendingJumps();
  uint64_t FreshBefore = R.M.freshCount();
  uint64_t SideEffectsBefore = R.Summaries.sideEffects();
  Term Result = Body();
  mergeEvents(R, FirstEvent);

  bool HadEffects = R.Summaries.sideEffects() != SideEffectsBefore ||
                    R.M.pendingJumps() != Jumped;
  Summary S;
  for (CellId Id : R.M.accessedSince(FirstAccess)) {
    Term Value = R.M.valueIn(Before.Cells, Id);
    HadEffects |= R.M.isLive() && R.M.valueIn(R.M.Now.Cells, Id) != Value;
    S.Inputs.emplace_back(Id, Value);
  }
  unsigned Runs =
      R.Summaries.noteRun(F, R.Steps.effort() - EffortBefore, HadEffects);
  const Path *Returned = R.M.Now.Reached;
  R.M.dropRepeats(Before.Reached);
  // Each level of a chain would keep a copy of all the events below it.
  if (HadEffects ||
      (Runs == 1 && R.Log.size() - FirstEvent > MaxEventsKeptUnasked))
    return Result;

  // Two calls must not share an unknown result, which may differ between them.
  if (R.M.freshCount() == FreshBefore || Result == T.Absent ||
      Result->is(TermKind::Number))
    S.Result = Result;
  else if (IsAbstract)
    if (Term Abstraction = abstractionOf(R, Result, {*F.File, F->Result});
        isSelfContained(T, Abstraction)) {
      S.Result = Abstraction;
      Result = concretize(R, Abstraction);
    }
  if (S.Result) {
    S.Returns = R.M.conditionSince(Before.Reached, Returned);
    S.Entered = Before.Reached;
    S.Stack = R.At.Stack;
    llvm::append_range(S.Events,
                       llvm::drop_begin(R.Log.trace().Events, FirstEvent));
    R.Summaries.add(Key, std::move(S));
  }
  return Result;
}

} // namespace samedev::analysis
