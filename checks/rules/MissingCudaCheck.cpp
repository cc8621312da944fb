// missing-cuda-check: the op is guarded, but its tensors may all be on the CPU.

#include "checks/fixes/Plans.h"
#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

Term isOnCpu(RuleContext &C, const Event &Work) {
  Terms &T = C.T;
  llvm::SmallVector<Buffer> OnHost = C.provenOnHost(Work);
  Term Any = T.False;
  // Where tensors may disagree, a check that ties them is the fix.
  Term All = C.conflicts().empty() ? T.True : C.Op.AreAllOnHost;
  for (const Buffer &B : RuleContext::ofCaller(Work)) {
    if (llvm::is_contained(OnHost, B))
      continue;
    Any = T.mkOr(Any, C.isLive(B));
    All = T.mkAnd(All, T.implies(B.When, T.mkNot(isGpu(T, B.Device))));
  }
  return T.mkAnd(Any, All);
}

/// The meta device has the CPU's index. A test for the CPU on the guard's
/// tensor counts all the same, while any other tensor may be a meta
/// placeholder.
static Term isGuardOnMeta(RuleContext &C, const Event &Work) {
  Terms &T = C.T;
  llvm::SmallVector<Term> Guarded = leaves(Work.Current);
  llvm::erase_if(Guarded, std::not_fn(callerTensorOf));
  if (Guarded.size() != 1)
    return T.False;
  return T.equal(partsOf(T, callerTensorOf(Guarded.front())).Type,
                 T.number(MetaType));
}

void checkMissingCudaCheck(RuleContext &C) {
  if (C.Op.IsForGpu)
    return;
  bool IsGuarded = false;
  for (const Event &Work : C.events(EventKind::Work)) {
    Term Fault = C.T.mkAnd(isOnCpu(C, Work), C.T.mkNot(isGuardOnMeta(C, Work)));
    if (!C.isPossible(Work, Fault))
      continue;
    // The guard that is missing would reject the CPU too.
    if (!std::exchange(IsGuarded, true) &&
        llvm::any_of(C.events(EventKind::Work), [&](const Event &Any) {
          return C.isPossible(Any, isUnguarded(C, Any));
        }))
      return;
    if (!C.isCertain(Work, Fault))
      continue;

    const Origin *Guard = C.originWhen(Work, Work.SetBy, Fault);
    // The tensor that the guard is given is the one to check.
    llvm::SmallVector<Term> Current = leaves(Work.Current);
    const Term *Guarded = llvm::find_if(Current, callerTensorOf);
    const TensorArgument &Tensor = Guarded == Current.end()
                                       ? C.mainTensorOf(Work)
                                       : C.argumentOf(callerTensorOf(*Guarded));
    const StackFrame *Frame = innermostWith(
        C.T, Guard ? commonFrame(Guard->Stack, Work.Stack) : Work.Stack,
        {&Tensor});
    std::string Name = localNames(C.T, *Frame, {&Tensor}).front();
    PendingFinding &D = C.report(startOf(*Frame), Frame);
    D.Before = "nothing checks that '" + Name + "' is on a GPU in ";
    D.Notes = notesFor(Work, "its data reaches " + Work.What + " here");
    D.Tensors = {Tensor.Parameter};
    if (std::optional<LocalName> Local = localName(C.T, *Frame, Tensor);
        Local && Local->IsPlain)
      D.FixIt = {D.Where, "TORCH_CHECK(" + Name + ".is_cuda()); "};
    C.planFix(
        [&C, Frame, &Tensor] { return plan::requireGpu(C, *Frame, Tensor); });
    return;
  }
}

} // namespace samedev
