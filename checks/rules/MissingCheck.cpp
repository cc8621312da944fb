// missing-check: tensors meet in device work, and none is proven to share a
// device with another.

#include "checks/fixes/Plans.h"
#include "checks/rules/OpRules.h"
#include "llvm/ADT/MapVector.h"

namespace samedev {

using namespace analysis;

static void reportUnchecked(RuleContext &C, const StackFrame *Frame,
                            const Conflict &First, const Arguments &Tensors) {
  const Event &Work = *First.Work;
  std::vector<std::string> Names = localNames(C.T, *Frame, Tensors);
  PendingFinding &D = C.report({&Work, First.Disagree, Harm::ForeignMemory},
                               startOf(*Frame), Frame);
  D.Names = Names;
  D.Word = {"nothing checks that the tensors in {0} are on the same device in ",
            "nothing checks that {0} are on the same device in "};
  D.Notes = notesFor(Work, "their data reaches " + Work.What + " here");
  D.Tensors = parametersOf(Tensors);
  C.planFix(
      [&C, Frame, Tensors] { return plan::addCheck(C, *Frame, Tensors); });
}

void checkMissingCheck(RuleContext &C) {
  /// The work of one call of a function that has all the tensors at fault.
  struct Call {
    const Conflict *First = nullptr;
    llvm::SmallSetVector<const TensorArgument *, 8> Tensors;
  };
  llvm::SmallMapVector<const StackFrame *, Call, 2> Calls;
  Call All;
  const StackFrame *Common = nullptr;
  for (const Conflict &Each : C.conflicts()) {
    if (Each.Check)
      continue;
    const StackFrame *Stack = Each.Work->Stack;
    Common = All.First ? commonFrame(Common, Stack) : Stack;
    for (Call *Part :
         {&All, &Calls[innermostWith(C.T, Stack, Each.Culprits)]}) {
      Part->First = Part->First ? Part->First : &Each;
      Part->Tensors.insert_range(Each.Culprits);
    }
  }
  if (!All.First)
    return;

  // One check serves all the op's work, so there is one finding: in the
  // function that does it all, however often that is called, or else above
  // them.
  if (llvm::all_of(Calls, [&](const auto &Each) {
        return Each.first->Function == Calls.front().first->Function;
      })) {
    for (const auto &[Frame, Part] : Calls)
      reportUnchecked(C, Frame, *Part.First,
                      Arguments(Part.Tensors.getArrayRef()));
    return;
  }
  Arguments Tensors(All.Tensors.getArrayRef());
  reportUnchecked(C, innermostWith(C.T, Common, Tensors), *All.First, Tensors);
}

} // namespace samedev
