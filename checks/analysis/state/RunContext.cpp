#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

void RunContext::giveUp() {
  // Other paths are dropped too, so the doubt stands even if this one is dead.
  if (!M.isLive() && M.pendingJumps() != 0)
    M.Now.Reached = M.entryPath();
  while (M.isLive() && M.Now.Reached->Before)
    M.Now.Reached = M.Now.Reached->Before;
  Log.doubt("its analysis ran out of budget");
  Covered.IsCutShort = Log.trace().IsCutShort = true;
  // The ops that were yet to be registered go unseen, so this stands for them.
  for (const StackFrame *A = At.Stack; A && IsLoading && M.isLive();
       A = A->Caller)
    if (A->Function->takesRegistrar()) {
      Ops.add({(*A->Function)->Name, "", A->Function->site()});
      break;
    }
  M.stop();
  M.dropJumps(0);
}

void RunContext::noteGlobalStore(Term Global, Term Value) {
  if (Event *E = Log.record(EventKind::GlobalStore)) {
    E->Global = Global;
    E->KeepsDevice = Value->IsRelevant;
    llvm::append_range(E->Sources, sourcesOf(Value));
  }
}

} // namespace samedev::analysis
