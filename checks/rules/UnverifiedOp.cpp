// unverified-op: the verdict depends on something that could not be seen.

#include "checks/rules/Context.h"
#include "llvm/ADT/StringSet.h"

namespace samedev {

using namespace analysis;

/// Code that is given only tensors on the host can do no device work on them.
static bool stands(RuleContext &C, const Event &Doubt) {
  if (Doubt.Kind == EventKind::Approximation)
    return C.Decisive.contains(&Doubt);
  Terms &T = C.T;
  Term Matters = T.truth(Doubt.IsUnconditional || C.Decisive.contains(&Doubt));
  for (const Buffer &B : Doubt.Buffers)
    Matters = T.either(Matters, T.both(B.When, isGpu(T, B.Device)));
  return C.isPossible(Doubt, Matters);
}

void checkUnverifiedOp(RuleContext &C) {
  llvm::StringSet<> Reported;
  for (const Event &Doubt : C.Op.Events) {
    if ((Doubt.Kind != EventKind::Doubt &&
         Doubt.Kind != EventKind::Approximation) ||
        Reported.contains(Doubt.What) || !stands(C, Doubt))
      continue;
    Reported.insert(Doubt.What);
    Draft &D = C.report(Doubt.At, Doubt.Stack);
    D.Before = "cannot verify ";
    D.After = ": " + Doubt.What;
    if (Doubt.At.isValid())
      llvm::append_range(D.Notes, llvm::drop_begin(notesFor(Doubt, "")));
    if (!Doubt.Unseen)
      continue;

    const Callee &F = *Doubt.Unseen;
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
  if (C.Drafts.empty() && !C.events(EventKind::Work).empty() &&
      llvm::none_of(C.events(EventKind::Exit), IsReachable) &&
      llvm::none_of(C.events(EventKind::Work), IsReachable)) {
    Draft &D = C.report(C.Op.Entry->site(), nullptr);
    D.Before = "cannot verify ";
    D.After = ": no path through it was found";
  }
}

} // namespace samedev
