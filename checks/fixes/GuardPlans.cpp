// The fixes that add a guard, or move one.

#include "checks/fixes/Plans.h"
#include "checks/queries/Guarding.h"

namespace samedev::plan {

using namespace analysis;

static auto workIn(OpQueries &C, const StackFrame *Frame) {
  return llvm::make_filter_range(
      C.events(EventKind::Work), [Frame](const Event &Work) {
        return commonFrame(Frame, Work.Stack) == Frame;
      });
}

/// The frame in which all is obtained that the work in `Frame` takes from the
/// current device. A guard below it would come late.
static const StackFrame *outermostInvolved(OpQueries &C,
                                           const StackFrame *Frame) {
  const StackFrame *Outer = Frame;
  for (const Event &Work : workIn(C, Frame)) {
    for (auto [When, Stream] : Work.Streams)
      if (Stream->is(role::Stream) && C.originOf(Stream) &&
          Stream->operand(0) == Work.Current)
        Outer = commonFrame(Outer, C.originOf(Stream)->Stack);
    for (Term Source :
         llvm::concat<const Term>(Work.Sources, sourcesOf(Work.condition())))
      if (const Origin *Query = C.originOf(Source);
          Query && Query->Device == Work.Current)
        Outer = commonFrame(Outer, Query->Stack);
    for (const Event &Setup : C.before(Work))
      if (Setup.Kind == EventKind::Setup && Setup.Current == Work.Current)
        Outer = commonFrame(Outer, Setup.Stack);
  }
  return Outer;
}

/// Whether the check that a conflict calls for would tie the tensor to others.
static bool awaitsCheck(OpQueries &C, const Event &Work,
                        const TensorArgument &A) {
  return llvm::any_of(C.conflicts(), [&](const Conflict &Each) {
    auto IsTied = [&](const TensorArgument *Member) {
      return llvm::is_contained(Each.Culprits, Member) ||
             llvm::is_contained(Each.Group, Member);
    };
    return IsTied(&A) &&
           llvm::any_of(callersBuffers(Work), [&](const Buffer &B) {
             return IsTied(&C.argumentOf(B));
           });
  });
}

/// Whether a guard on the tensor would serve all the unguarded work in `Frame`.
static bool servesAll(OpQueries &C, const StackFrame *Frame,
                      const TensorArgument &A, const TensorName &Name) {
  Terms &T = C.T;
  const LinkedFunction &F = *Frame->Function;
  Term Value = Frame->Arguments[Name.Parameter - (F->HasObject ? 0 : 1)];
  Term Device = partsOf(T, A.Tensor).Index;
  Term IsAbsent = T.mkNot(A.IsPresent);
  if (Name.isPlain() && !llvm::StringRef(Name.Text).contains('.')) {
    Device = partOf(T, Value, &TensorParts::Index);
    IsAbsent = T.False;
  } else if (Name.Layers == std::vector{Layer::List}) {
    IsAbsent = T.False;
    if (!llvm::StringRef(Name.Text).contains('.'))
      Device = partOf(T, T.element(Value, T.number(0)), &TensorParts::Index);
  }
  return llvm::all_of(workIn(C, Frame), [&](const Event &Work) {
    Term IsElsewhere = IsAbsent;
    if (!awaitsCheck(C, Work, A))
      for (const Buffer &B : callersBuffers(Work))
        IsElsewhere =
            T.mkOr(IsElsewhere,
                   T.mkAnd(C.isLive(B), T.mkNot(T.equal(B.Device, Device))));
    Term Fault = T.mkAnd(isUnguarded(C, Work), IsElsewhere);
    return !C.seemsPossible(Work, Fault) || !C.isPossible(Work, Fault);
  });
}

static std::optional<FixPlan> guardOn(OpQueries &C, const StackFrame *Frame,
                                      const TensorArgument &A) {
  for (const StackFrame *Inner = nullptr; Inner != Frame;) {
    Inner = Frame;
    Frame = innermostWith(C.T, outermostInvolved(C, Inner), {&A});
  }
  std::optional<Body> In = bodyOf(C, *Frame);
  std::optional<TensorName> Name = nameIn(C, *Frame, A);
  if (!In || !Name || Name->Layers.size() > 1 || !Name->CanIndex)
    return std::nullopt;
  bool IsList = Name->Layers == std::vector{Layer::List};
  if ((IsList && Name->MayBeUndefined) || Name->MayBePlaceholder ||
      !servesAll(C, Frame, A, *Name))
    return std::nullopt;

  bool RequiresGpu =
      C.Op.Guarantee != Contract::Gpu &&
      llvm::any_of(workIn(C, Frame), [&](const Event &Work) {
        Term Fault = isOnCpu(C, Work);
        return C.seemsPossible(Work, Fault) && C.isPossible(Work, Fault);
      });
  if (RequiresGpu && !requireGpu(C, *Frame, A))
    return std::nullopt;
  // Tensors on two GPUs may have got by on peer access in one direction.
  return FixPlan{AddGuard{std::move(*In), std::move(*Name), RequiresGpu},
                 /*IsSafe=*/!RequiresGpu && C.conflicts().empty()};
}

std::optional<FixPlan> addGuard(OpQueries &C, const StackFrame *Frame,
                                const Event &Work) {
  // Each try asks about all the work in the frame.
  constexpr size_t MaxTries = 4;
  llvm::SmallSetVector<const TensorArgument *, 8> Candidates;
  Candidates.insert(&C.mainTensorOf(Work));
  for (const Buffer &B : callersBuffers(Work))
    Candidates.insert(&C.argumentOf(B));
  for (const TensorArgument *A : Candidates.getArrayRef().take_front(MaxTries))
    if (std::optional<FixPlan> Found = guardOn(C, Frame, *A))
      return Found;
  return std::nullopt;
}

std::optional<FixPlan> moveGuard(OpQueries &C, const Event &Work, Site Guard,
                                 Site Obtained) {
  // The guard must be the only one, and must not pass a change of device.
  if (!Guard.isValid() || Guard.File != Obtained.File ||
      Guard.Loc.Path != Obtained.Loc.Path || leaves(Work.SetBy).size() != 1 ||
      llvm::any_of(C.origins(), std::mem_fn(&Origin::SetsDevice)))
    return std::nullopt;
  std::optional<MoveGuard> Move;
  for (const GuardSyntax &Each : C.syntaxOf(*Guard.File).Guards) {
    if (Guard.Loc < Each.First || Each.Last < Guard.Loc)
      continue;
    auto Before = llvm::find_if(Each.Passes, [&](facts::Location Start) {
      return Start <= Obtained.Loc;
    });
    if (Before == Each.Passes.end() || Each.First <= Obtained.Loc)
      return std::nullopt;
    Move = {positionOf({Guard.File, Each.First}),
            positionOf({Guard.File, Each.Last}),
            positionOf({Guard.File, *Before})};
  }
  if (!Move)
    return std::nullopt;
  return FixPlan{std::move(*Move), /*IsSafe=*/true};
}

} // namespace samedev::plan
