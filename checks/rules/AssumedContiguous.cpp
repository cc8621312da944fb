// assumed-contiguous: device work gets a tensor's pointer, but neither its
// strides nor a promise that it needs none.

#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

static llvm::SmallVector<Term> stridesOf(Term Identity,
                                         llvm::ArrayRef<Term> Sources) {
  llvm::SmallVector<Term> Strides;
  llvm::copy_if(Sources, std::back_inserter(Strides), [&](Term Source) {
    return Source->is(role::Stride) && Source->operand(0) == Identity;
  });
  return Strides;
}

/// The condition on which the kernel cannot know where the elements lie.
static Term isLayoutUnknown(RuleContext &C, const Event &Work,
                            const TensorParts &Parts) {
  Terms &T = C.T;
  if (!stridesOf(Parts.Identity, Work.Sources).empty() ||
      C.wasLayoutSeen(slotOf(T, Parts.Identity)))
    return T.False;
  // A test of the strides counts, unless it leaves out a dimension for certain.
  llvm::SmallVector<Term> Tested =
      stridesOf(Parts.Identity, sourcesOf(Work.condition()));
  if (Tested.size() > 1 ||
      (!Tested.empty() && !Tested.front()->operand(1)->is(TermKind::Number)))
    return T.False;
  return T.mkAnd(
      T.mkAnd(T.mkNot(isDense(T, Parts)),
              T.less(T.number(1), numel(T, Parts.Identity))),
      T.less(T.number(std::ssize(Tested)), rankOf(T, Parts.Identity)));
}

void checkAssumedContiguous(RuleContext &C) {
  for (const Event &Work : C.events(EventKind::Work)) {
    llvm::SmallSetVector<const TensorArgument *, 4> Found;
    Term Any = C.T.False;
    for (const Buffer &B : callersBuffers(Work)) {
      TensorParts Parts = partsOf(C.T, B.Tensor);
      // A view is named after the tensor whose memory it shares.
      const TensorArgument &A = rootOf(Parts.Storage)->is(role::Argument)
                                    ? C.argumentOf(Parts.Storage)
                                    : C.argumentOf(B);
      if (Found.contains(&A))
        continue;
      if (Term Fault = C.T.mkAnd(C.isLive(B), isLayoutUnknown(C, Work, Parts));
          C.isCertain(Work, Fault)) {
        Found.insert(&A);
        Any = C.T.mkOr(Any, Fault);
      }
    }
    if (Found.empty())
      continue;
    Arguments Tensors(Found.getArrayRef());
    const StackFrame *Frame = innermostWith(C.T, Work.Stack, Tensors);
    PendingFinding &D = C.report({&Work, Any, Harm::WrongElements},
                                 siteIn(Frame, Work.Stack, Work.At), Frame);
    D.Names = localNames(C.T, *Frame, Tensors);
    D.Word.One = D.Word.Several =
        "{0} need not be contiguous, yet device code gets no strides, in ";
    D.Tensors = parametersOf(Tensors);
    if (D.Where != positionOf(Work.At))
      D.Notes = notesFor(Work, "the data reaches " + Work.What + " here");
  }
}

} // namespace samedev
