#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

void RunContext::noteGlobalStore(Term Global, Term Value) {
  if (Event *E = Log.record(EventKind::GlobalStore)) {
    E->Global = Global;
    E->KeepsDevice = Value->IsRelevant;
    llvm::append_range(E->Sources, sourcesOf(Value));
  }
}

} // namespace samedev::analysis
