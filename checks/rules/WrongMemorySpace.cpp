// wrong-memory-space: pageable host memory reaches device work, or host code
// follows a pointer to a GPU's memory.

#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

/// Options of unknown origin may name the CPU, but need not.
static bool hasKnownType(RuleContext &C, const Buffer &B) {
  return partsOf(C.T, B.Tensor).Type->IsEnumerated;
}

static void checkArguments(RuleContext &C, const Event &Work) {
  for (const Buffer &B : C.provenOnHost(Work)) {
    const TensorArgument &Tensor = C.argumentOf(B);
    const StackFrame *Frame = innermostWith(C.T, Work.Stack, {&Tensor});
    PendingFinding &D = C.report({&Work, C.isLive(B), Harm::ForeignMemory},
                                 siteIn(Frame, Work.Stack, Work.At), Frame);
    D.Names = localNames(C.T, *Frame, {&Tensor});
    D.Word = {
        "{0} is required to be on the CPU, yet handed to device code in ",
        "{0} are required to be on the CPU, yet handed to device code in "};
    D.Tensors = {Tensor.Parameter};
    if (D.Where != positionOf(Work.At))
      D.Notes = notesFor(Work, "its data reaches " + Work.What + " here");
  }
}

static void checkOwnBuffers(RuleContext &C, const Event &Work) {
  Terms &T = C.T;
  Term IsOnGpu = T.False;
  if (!yields(C, RuleId::WrongMemorySpace, Subject::Tensors, {Work}))
    for (const Buffer &B : callersBuffers(Work))
      IsOnGpu = T.mkOr(IsOnGpu, T.mkAnd(B.When, isGpu(T, B.Device)));
  for (const Buffer &B : Work.Buffers) {
    if (B.Device != T.number(-1) || !hasKnownType(C, B))
      continue;
    // One that follows the work's own tensors to the CPU is another rule's.
    Term Fault = T.mkAnd(C.isLive(B),
                         T.mkOr(IsOnGpu, C.onGpus(partsOf(T, B.Tensor).Index)));
    if (!C.isPossible(Work, Fault))
      continue;
    const Origin *Placed =
        C.originWhen(Work, partsOf(T, B.Tensor).PlacedAt, Fault);
    // Nothing says where a raw pointer was taken, but it was not below the last
    // function that has the op's tensors.
    const StackFrame *Frame =
        Placed ? Placed->Stack
        : callersBuffers(Work).empty()
            ? namedFrame(Work.Stack)
            : innermostWith(T, Work.Stack, {&C.mainTensorOf(Work)});
    Site Where = Placed ? Placed->At : siteIn(Frame, Work.Stack, Work.At);
    if (C.isReported(Where))
      continue;
    PendingFinding &D =
        C.report({&Work, Fault, Harm::ForeignMemory}, Where, Frame);
    D.Before = Placed
                   ? "a tensor that is made on the CPU reaches device code in "
                   : "a pointer to host memory reaches " + Work.What + " in ";
    if (D.Where != positionOf(Work.At))
      D.Notes = notesFor(Work, "its data reaches " + Work.What + " here");
  }
}

static void checkHostAccess(RuleContext &C, const Event &Access) {
  Terms &T = C.T;
  for (const Buffer &B : Access.Buffers) {
    bool IsCallers = callerTensorOf(B.Device);
    // Nothing is known of a tensor whose device no condition mentions.
    if (!hasKnownType(C, B) || C.isReported(Access.At) ||
        (B.Device->is(role::Device) && !Access.condition()->IsRelevant))
      continue;
    // It is on a GPU however the caller's devices fall.
    TensorParts Parts = partsOf(T, B.Tensor);
    Term MayBeOnHost = B.Device->is(role::Device)
                           ? T.mkAnd(C.isLive(B), T.mkNot(isGpu(T, B.Device)))
                           : T.mkAnd(T.truth(B.When->IsRelevant),
                                     T.mkNot(isGpu(T, Parts.Index)));
    Term Fault = T.mkAnd(C.isLive(B), isGpu(T, B.Device));
    if (C.seemsPossible(Access, MayBeOnHost) || !C.isPossible(Access, Fault))
      continue;
    PendingFinding &D =
        C.report({&Access, Fault, Harm::HostAccess}, Access.At, Access.Stack);
    D.Before = "host code follows a pointer to a GPU's memory in ";
    D.Notes = callsLeadingTo(Access);
    if (IsCallers)
      D.Tensors = {C.argumentOf(B).Parameter};
  }
}

/// The devices that the path to an event has found to be no GPUs. Failing that,
/// those of which it has found one to be none, if `Read` is a GPU.
static llvm::SmallVector<Term> devicesOnHost(RuleContext &C, const Event &E,
                                             Term Read) {
  llvm::SmallVector<Term> Found;
  llvm::SmallVector<Term> Others;
  Term AreAllGpus = isGpu(C.T, Read);
  walk(E.condition(), [&](Term A) {
    if (callerTensorOf(A) && A != Read) {
      (C.seemsPossible(E, isGpu(C.T, A)) ? Others : Found).push_back(A);
      AreAllGpus = C.T.mkAnd(AreAllGpus, isGpu(C.T, A));
    }
    return A->IsRelevant && !A->is(role::Device);
  });
  return Found.empty() && !Others.empty() && !C.seemsPossible(E, AreAllGpus)
             ? Others
             : Found;
}

/// One tensor selects the CPU's branch. Another, which the GPU's branch hands
/// to device work, may be on a GPU all the same.
static void
checkCpuBranch(RuleContext &C, const Event &Access,
               llvm::SmallPtrSetImpl<const TensorArgument *> &Done) {
  Terms &T = C.T;
  auto Works = C.events(EventKind::Work);
  for (const Buffer &B : callersBuffers(Access)) {
    const TensorArgument &Tensor = C.argumentOf(B);
    Term Fault = T.mkAnd(C.isLive(B), isGpu(T, B.Device));
    auto Work = llvm::find_if(
        Works, [&](const Event &E) { return C.involves(E, Tensor); });
    if (Done.contains(&Tensor) || Work == Works.end() || !hasKnownType(C, B) ||
        C.isReported(Access.At) ||
        !C.seemsPossible(Access, T.mkAnd(B.When, isGpu(T, B.Device))))
      continue;
    auto SelectsGpu = [&](Term Device) {
      return C.isPossible(*Work, isGpu(T, Device));
    };
    llvm::SmallVector<Term> OnHost = devicesOnHost(C, Access, B.Device);
    const Term *Selector = llvm::find_if(OnHost, SelectsGpu);
    if (Selector == OnHost.end() || !C.isCertain(Access, Fault))
      continue;
    Done.insert(&Tensor);

    const StackFrame *Frame = innermostWith(T, Access.Stack, {&Tensor});
    PendingFinding &D = C.report({&Access, Fault, Harm::HostAccess},
                                 siteIn(Frame, Access.Stack, Access.At), Frame);
    D.Names = localNames(T, *Frame, {&Tensor});
    D.Word = {"the CPU's branch uses {0}, which may be on a GPU, in ",
              "the CPU's branch uses {0}, which may be on a GPU, in "};
    D.Notes =
        notesFor(Access, "host code follows its pointer here, when '" +
                             C.argumentOf(callerTensorOf(*Selector)).Name +
                             "' is on the CPU");
    D.Tensors = {Tensor.Parameter};
  }
}

void checkWrongMemorySpace(RuleContext &C) {
  for (const Event &Work : C.events(EventKind::Work)) {
    checkArguments(C, Work);
    checkOwnBuffers(C, Work);
  }
  for (const Event &Access : C.events(EventKind::HostAccess))
    checkHostAccess(C, Access);
  llvm::SmallPtrSet<const TensorArgument *, 8> Done;
  for (const Event &Access : C.events(EventKind::HostAccess))
    if (Access.condition()->IsRelevant)
      checkCpuBranch(C, Access, Done);
}

} // namespace samedev
