// pack-check: the op does not start with the pack check.

#include "checks/fixes/Plans.h"
#include "checks/queries/NamedTensors.h"
#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

static PendingFinding &reportAtEntry(RuleContext &C, Fault Cause,
                                     const Arguments &Tensors) {
  const Event &Any = *Cause.At;
  PendingFinding &D =
      C.report(Cause, {C.Op.Entry->File, (*C.Op.Entry)->BodyLoc},
               commonFrame(nullptr, Any.Stack));
  D.Tensors = parametersOf(Tensors);
  C.planFix([&C, &Any, Tensors] {
    return plan::addPackCheck(C, Any.Stack, Tensors);
  });
  return D;
}

void checkPackCheck(RuleContext &C) {
  Arguments Own;
  Arguments Unnamed;
  for (const TensorArgument &A : C.Op.Arguments) {
    if (A.IsInherited)
      continue;
    Own.push_back(&A);
    if (!rootOf(A.Tensor)->is(role::This) && !isNamedAnywhere(C, A))
      Unnamed.push_back(&A);
  }

  bool HasCheck = C.Op.IsCutShort || !C.events(EventKind::PackCheck).empty();
  for (const Event &E : C.Op.Events) {
    bool IsUse = E.Kind == EventKind::Use || E.Kind == EventKind::ScalarUse;
    if (!IsUse && (E.Kind != EventKind::Exit || HasCheck))
      continue;
    for (const Buffer &B : E.Buffers) {
      const TensorArgument &A = C.argumentOf(B.Tensor);
      Term Fault = C.T.mkAnd(B.When, C.T.mkNot(E.AnyPackCheck));
      if (A.IsInherited || (!IsUse && !llvm::is_contained(Unnamed, &A)) ||
          !C.isCertain(E, Fault))
        continue;
      PendingFinding &D = reportAtEntry(
          C, {&E, Fault}, HasCheck || Unnamed.empty() ? Own : Unnamed);
      D.Before = HasCheck
                     ? "'" + A.Name + "' can be used before SAMEDEV_CHECK in "
                     : "SAMEDEV_CHECK is missing from ";
      if (IsUse)
        D.Notes = notesFor(E, "'" + A.Name + "' is used here");
      return;
    }
  }
}

} // namespace samedev
