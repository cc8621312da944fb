// missing-cuda-check: the op is guarded, but its tensors may all be on the CPU.

#include "checks/fixes/Plans.h"
#include "checks/queries/Guarding.h"
#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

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
  if (C.Op.Guarantee == Contract::Gpu)
    return;
  bool IsGuarded = false;
  for (const Event &Work : C.events(EventKind::Work)) {
    if (Work.RejectsHost)
      continue;
    Term Fault = C.T.mkAnd(isOnCpu(C, Work), C.T.mkNot(isGuardOnMeta(C, Work)));
    if (!C.isPossible(Work, Fault))
      continue;
    if (!std::exchange(IsGuarded, true) &&
        yields(C, RuleId::MissingCudaCheck, Subject::Op, {Work}))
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
    PendingFinding &D =
        C.report({&Work, Fault, Harm::ForeignMemory}, startOf(*Frame), Frame);
    D.Before = "nothing checks that '" + Name + "' is on a GPU in ";
    D.Notes = notesFor(Work, "its data reaches " + Work.What + " here");
    D.Tensors = {Tensor.Parameter};
    C.planFix(
        [&C, Frame, &Tensor] { return plan::requireGpu(C, *Frame, Tensor); });
    return;
  }
}

} // namespace samedev
