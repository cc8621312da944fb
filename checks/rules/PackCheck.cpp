// pack-check: the op does not start with the pack check.

#include "checks/fixes/Plans.h"
#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

bool isNamedAnywhere(RuleContext &C, const TensorArgument &A) {
  Term Wanted = signatureOf(C.T, A.Tensor);
  return llvm::any_of(C.Op.Events, [&](const Event &E) {
    return (E.Kind == EventKind::PackCheck ||
            E.Kind == EventKind::Declaration) &&
           llvm::any_of(E.Buffers, [&](const Buffer &B) {
             Term Storage = partsOf(C.T, B.Tensor).Storage;
             return !isOneUnknownElement(Storage) &&
                    signatureOf(C.T, Storage) == Wanted;
           });
  });
}

bool isMarked(RuleContext &C, const TensorArgument &A) {
  return llvm::any_of(C.events(EventKind::Exemption),
                      [&](const Event &E) { return C.involves(E, A); });
}

static PendingFinding &reportAtEntry(RuleContext &C, const Event &Any,
                                     const Arguments &Tensors) {
  PendingFinding &D = C.report({C.Op.Entry->File, (*C.Op.Entry)->BodyLoc},
                               commonFrame(nullptr, Any.Stack));
  std::vector<std::string> Names;
  for (const TensorArgument *A : Tensors)
    Names.push_back(A->Name);
  if (llvm::none_of(Tensors, [&](auto *A) { return isMarked(C, *A); }))
    D.FixIt = checkFixIt(D.Where, Tensors, Names);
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
    if (rootOf(A.Tensor)->Name != "this" && !isNamedAnywhere(C, A))
      Unnamed.push_back(&A);
  }

  bool HasCheck = !C.events(EventKind::PackCheck).empty();
  for (const Event &E : C.Op.Events) {
    bool IsUse = E.Kind == EventKind::Use || E.Kind == EventKind::ScalarUse;
    if (!IsUse && (E.Kind != EventKind::Exit || HasCheck))
      continue;
    for (const Buffer &B : E.Buffers) {
      const TensorArgument &A = C.argumentOf(B.Tensor);
      if (A.IsInherited || (!IsUse && !llvm::is_contained(Unnamed, &A)) ||
          !C.isCertain(E, C.T.mkAnd(B.When, C.T.mkNot(E.AnyPackCheck))))
        continue;
      PendingFinding &D =
          reportAtEntry(C, E, HasCheck || Unnamed.empty() ? Own : Unnamed);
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
