// deprecated-type: `Tensor::type()` is used, which drops the device's index.

#include "checks/fixes/Plans.h"
#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

void checkDeprecatedType(RuleContext &C) {
  for (const Event &Use : C.events(EventKind::Deprecated)) {
    if (C.isReported(writtenAt(Use))) {
      C.noteUse(Use);
      continue;
    }
    PendingFinding &D = C.report({&Use, C.T.True}, writtenAt(Use), Use.Stack);
    C.noteUse(Use);
    D.Before = "'" + model::unqualified(Use.What).str() +
               "()' is deprecated, and carries no device index, in ";
    if (Use.InMacro.isValid())
      D.Notes = {{positionOf(Use.At), "the macro is used here", {}}};
    C.planFix([&C, &Use] { return plan::replaceType(C, writtenAt(Use)); });
  }
}

} // namespace samedev
