// unverified-op: the verdict depends on something that could not be seen.

#include "checks/queries/Guarding.h"
#include "checks/rules/OpRules.h"
#include "llvm/ADT/StringSet.h"

namespace samedev {

using namespace analysis;

/// Whether later work counts on a device that was made, or found to be,
/// current before the event.
static bool undoesGuard(RuleContext &C, const Event &Change) {
  llvm::SmallVector<Term> Guards = leaves(Change.SetBy);
  return llvm::any_of(C.events(EventKind::Work), [&](const Event &Work) {
    return &Work > &Change && !callersBuffers(Work).empty() &&
           llvm::any_of(
               leaves(Work.SetBy),
               [&](Term Mark) { return llvm::is_contained(Guards, Mark); }) &&
           C.mayPrecede(Change, Work) &&
           !C.isPossible(Work, isUnguarded(C, Work));
  });
}

/// Code that is given only tensors on the host can do no device work on them.
static bool matters(RuleContext &C, const Event &Doubt) {
  Terms &T = C.T;
  Term Matters = T.truth(Doubt.IsUnconditional || C.Decisive.contains(&Doubt));
  for (const Buffer &B : Doubt.Buffers)
    Matters = T.mkOr(Matters, T.mkAnd(B.When, isGpu(T, B.Device)));
  return C.isPossible(Doubt, Matters);
}

static bool stands(RuleContext &C, const Event &E, bool IsViolated) {
  switch (E.Kind) {
  case EventKind::Doubt:
    return matters(C, E);
  case EventKind::Approximation:
    return C.Decisive.contains(&E);
  case EventKind::UnknownDevice:
    return (E.IsUnconditional && !IsViolated && C.isReachable(E)) ||
           undoesGuard(C, E);
  case EventKind::UnknownUse:
    return C.Strict && C.isReachable(E);
  default:
    return false;
  }
}

void checkUnverifiedOp(RuleContext &C) {
  llvm::StringSet<> Reported;
  const bool IsViolated = !C.Findings.empty();
  for (const Event &Doubt : C.Op.Events) {
    llvm::StringRef Cause =
        Doubt.IsAboutPointer ? llvm::StringRef() : Doubt.What;
    if (Reported.contains(Cause) || !stands(C, Doubt, IsViolated))
      continue;
    Reported.insert(Cause);
    PendingFinding &D = C.doubt(Doubt.At, Doubt.Stack, Doubt.What);
    if (Doubt.At.isValid())
      D.Notes = callsLeadingTo(Doubt);
    if (!Doubt.Unseen)
      continue;

    const LinkedFunction &F = *Doubt.Unseen;
    Site Error{F.File, F->ErrorLoc};
    if (F.is(facts::FunctionKind::Broken))
      C.Broken.insert(&F);
    if (Error.isValid())
      D.Notes.insert(D.Notes.begin(), {positionOf(Error), F->Error, {}});
    else if (F.site().isValid())
      D.Notes.insert(D.Notes.begin(),
                     {positionOf(F.site()), "it is declared here", {}});
  }

  // A proof that rests on no path at all is more likely a gap in the model.
  auto IsReachable = [&](const Event &E) { return C.isReachable(E); };
  if (C.Findings.empty() && !C.events(EventKind::Work).empty() &&
      llvm::none_of(C.events(EventKind::Exit), IsReachable) &&
      llvm::none_of(C.events(EventKind::Work), IsReachable))
    C.doubt(C.Op.Entry->site(), nullptr, "no path through it was found");
}

} // namespace samedev
