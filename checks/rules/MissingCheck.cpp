// missing-check: tensors meet in device work, and none is proven to share a
// device with another.

#include "checks/rules/Context.h"

namespace samedev {

using namespace analysis;

static std::string word(llvm::ArrayRef<std::string> Names) {
  return "nothing checks that " +
         std::string(Names.size() == 1 ? "the tensors in " : "") +
         quotedList(Names) + " are on the same device in ";
}

void checkMissingCheck(RuleContext &C) {
  // One check serves all the op's work, so there is one finding.
  const Event *First = nullptr;
  const Activation *Frame = nullptr;
  llvm::SmallSetVector<const TensorArgument *, 8> Found;
  for (const Conflict &Each : C.conflicts()) {
    if (Each.Check)
      continue;
    Frame = First ? commonFrame(Frame, Each.Work->Stack) : Each.Work->Stack;
    First = First ? First : Each.Work;
    Found.insert_range(Each.Culprits);
  }
  if (!First)
    return;

  Arguments Tensors(Found.getArrayRef());
  Frame = innermostWith(C.T, Frame, Tensors);
  std::vector<std::string> Names = localNames(C.T, *Frame, Tensors);
  Draft &D = C.report(startOf(*Frame), Frame);
  D.Names = Names;
  D.Word = word;
  D.Suggestion = suggestCheck(D.Where, Tensors, Names);
  D.Notes = notesFor(*First, "their data reaches " + First->What + " here");
  D.Tensors = parametersOf(Tensors);
}

} // namespace samedev
