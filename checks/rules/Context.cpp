#include "checks/rules/Context.h"
#include "checks/rules/Blame.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace samedev {

using namespace analysis;

bool RuleContext::isCertain(
    const Event &E, Term Fault,
    llvm::function_ref<Term(llvm::ArrayRef<Buffer>)> Repairs) {
  if (!isPossible(E, Fault))
    return false;
  Term Despite = Fault;
  llvm::SmallVector<const Event *> Doubts;
  for (const Event &Doubt : before(E)) {
    if (Doubt.Kind != EventKind::Doubt &&
        Doubt.Kind != EventKind::Approximation)
      continue;
    llvm::SmallVector<Buffer> Given;
    for (const Buffer &B : ofCaller(E))
      if (Doubt.Buffers.empty() || involves(Doubt, argumentOf(B)))
        Given.push_back(B);
    if (Given.empty())
      continue;
    Despite =
        T.both(Despite, T.implies(Doubt.BeforeLoops->All, Repairs(Given)));
    Doubts.push_back(&Doubt);
  }
  if (isPossible(E, Despite))
    return true;
  Decisive.insert_range(Doubts);
  return false;
}

bool RuleContext::isCertain(const Event &E, Term Fault) {
  return isCertain(E, Fault, [&](llvm::ArrayRef<Buffer>) { return T.False; });
}

Term RuleContext::isLive(const Buffer &B) {
  TensorParts Parts = partsOf(T, B.Tensor);
  return T.both(B.When, T.both(hasData(T, Parts), T.negation(Parts.IsPinned)));
}

llvm::SmallVector<Buffer> RuleContext::ofCaller(const Event &E) {
  return llvm::filter_to_vector(
      E.Buffers, [](const Buffer &B) { return callerTensorOf(B.Device); });
}

const TensorArgument &RuleContext::argumentOf(Term Tensor) {
  // An element of an array is an argument of its own; that of a list is not.
  for (auto *Key : {signatureOf, slotOf})
    for (const TensorArgument &A : Op.Arguments)
      if (Key(T, A.Tensor) == Key(T, Tensor))
        return A;
  return Unlisted
      .try_emplace(slotOf(T, Tensor), Tensor, T.True,
                   rootOf(Tensor)->Name.str(), nameOf(Tensor))
      .first->second;
}

bool RuleContext::involves(const Event &E, const TensorArgument &A) {
  return llvm::any_of(E.Buffers, [&](const Buffer &B) {
    return callerTensorOf(B.Device) && &argumentOf(B) == &A;
  });
}

const std::vector<Conflict> &RuleContext::conflicts() {
  if (!Conflicts)
    Conflicts = findConflicts(*this);
  return *Conflicts;
}

Draft &RuleContext::report(Site Where, const Activation *Stack) {
  Draft &D = Drafts.emplace_back();
  D.Rule = Rule.str();
  D.Where = positionOf(Where.isValid() ? Where : Op.RegisteredAt);
  const Activation *Enclosing = namedFrame(Stack);
  const Callee *F = Enclosing ? Enclosing->Function : Op.Entry;
  D.Function = F ? (*F)->Name : "";
  return D;
}

} // namespace samedev
