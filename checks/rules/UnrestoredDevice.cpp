// unrestored-device: the op returns with another device current.

#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

/// An op that only switches to the device that it is given is there to do so.
static bool isSetter(RuleContext &C, const Event &Exit) {
  return C.Op.Arguments.empty() && C.events(EventKind::Work).empty() &&
         llvm::all_of(leaves(Exit.Current), [](Term Device) {
           Term Given =
               Device->is(role::AsNumber) ? Device->operand(0) : Device;
           return Device->is(role::Ambient) || Given->is(role::Argument) ||
                  (Given->is(role::Member) &&
                   Given->operand(0)->is(role::Argument) &&
                   !Given->operand(0)->is(role::This));
         });
}

void checkUnrestoredDevice(RuleContext &C) {
  Terms &T = C.T;
  // The autograd engine runs a backward pass under a guard of its own.
  if (C.Op.IsBackward)
    return;
  for (const Event &Exit : C.events(EventKind::Exit)) {
    if (isSetter(C, Exit))
      continue;
    // Where a switch is put off, later ops go by PyTorch's device alone.
    Term Differs = T.mkAnd(T.mkNot(T.equal(Exit.Current, C.Op.FirstDevice)),
                           T.mkNot(isPutOff(T)));
    for (auto [When, Mark] : T.cases(Exit.SetBy)) {
      const Origin *Set = C.originOf(Mark);
      // A loop forgets which of its calls came last.
      if (!Mark->is(TermKind::Number))
        for (const Origin &Each : C.origins())
          if (Each.SetsDevice)
            Set = &Each;
      if (!Set || C.isReported(Set->At) ||
          !C.isPossible(Exit, T.mkAnd(Differs, When)))
        continue;
      PendingFinding &D =
          C.report({&Exit, T.mkAnd(Differs, When), Harm::ChangedDevice},
                   Set->At, Set->Stack);
      D.Before = Set->Call.empty() ? "this guard never ends in "
                                   : "the device that '" + Set->Call.str() +
                                         "' sets is not restored in ";
    }
  }
}

} // namespace samedev
