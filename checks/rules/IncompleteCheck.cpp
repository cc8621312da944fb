// incomplete-check: the op has a same-device check, and it leaves a tensor out.

#include "checks/fixes/Plans.h"
#include "checks/queries/NamedTensors.h"
#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

namespace {

/// What one check leaves out.
struct Omission {
  const Event *Check;
  /// The function to fix, which may have the check made by a helper.
  const StackFrame *Frame;
  /// Why the first of the tensors matters; null if it is never used.
  const Event *Use;
  Fault Cause;
  llvm::SmallSetVector<const TensorArgument *, 4> Tensors = {};
};

class Omissions {
public:
  explicit Omissions(RuleContext &C) : C(C) {}

  void add(const Event &Check, Fault Cause, const TensorArgument &Tensor) {
    const Event *Use = Cause.At->Kind == EventKind::Exit ? nullptr : Cause.At;
    // A helper that is given the tensor forgot it; any other was not told of
    // it.
    const StackFrame *Frame = innermostWith(C.T, Check.Stack, {&Tensor});
    // One that compares it did as told, but with a tensor that proves nothing.
    if (Use && C.involves(Check, Tensor) &&
        Check.Kind == EventKind::Comparison && !Tensor.IsList)
      Frame =
          innermostWith(C.T, commonFrame(Check.Stack, Use->Stack), {&Tensor});
    Position Where = positionOf(siteIn(Frame, Check.Stack, Check.At));
    All.try_emplace(Where, Omission{&Check, Frame, Use, Cause})
        .first->second.Tensors.insert(&Tensor);
  }

  void report() {
    for (const auto &[Where, Each] : All)
      report(Each);
  }

private:
  /// Where the check would take one more tensor, if it can.
  static Site argumentsEnd(const Omission &O) {
    const StackFrame *Helper = calleeOf(O.Frame, O.Check->Stack);
    // The pack of a helper that also launches is the kernel's, not the check's.
    if (Helper && O.Use && calleeOf(O.Frame, O.Use->Stack) == Helper)
      return {};
    return Helper ? Helper->ArgumentsEnd : O.Check->ArgumentsEnd;
  }

  void report(const Omission &O) {
    Arguments Tensors(O.Tensors.getArrayRef());
    std::vector<std::string> Names = localNames(C.T, *O.Frame, Tensors);
    PendingFinding &D = C.report(
        O.Cause, siteIn(O.Frame, O.Check->Stack, O.Check->At), O.Frame);
    D.Names = Names;
    D.Word = {"{0} is left out of the same-device check in ",
              "{0} are left out of the same-device check in "};
    D.Tensors = parametersOf(Tensors);
    std::string First = "'" + Names.front() + "'";
    if (O.Use && O.Use->Kind == EventKind::Work)
      D.Notes = notesFor(
          *O.Use, (Names.size() == 1 ? "its data" : "the data of " + First) +
                      " reaches " + O.Use->What + " here");
    else if (O.Use)
      D.Notes = notesFor(*O.Use, First + " is used here");
    for (auto [A, Name] : llvm::zip(Tensors, Names))
      if (isMarked(C, *A))
        D.Notes.insert(D.Notes.begin(), {D.Where,
                                         "its marker lets '" + Name +
                                             "' pass while it is elsewhere",
                                         {}});
    C.planFix([&C = C, O, Tensors] {
      return plan::extendCheck(C, *O.Frame, *O.Check, argumentsEnd(O), O.Use,
                               Tensors);
    });
  }

  RuleContext &C;
  std::map<Position, Omission> All;
};

} // namespace

/// The pack check that is nearest before the event, or else the first.
static const Event *packCheckFor(RuleContext &C, const Event &E) {
  for (const Event &Check : C.before(E))
    if (Check.Kind == EventKind::PackCheck && C.mayPrecede(Check, E))
      return &Check;
  for (const Event &Check : C.events(EventKind::PackCheck))
    if (&Check > &E && C.mayPrecede(E, Check))
      return &Check;
  return nullptr;
}

/// A pack check claims to cover the op, with or without device work.
static void findUnnamed(RuleContext &C, Omissions &Found,
                        llvm::SmallPtrSet<const TensorArgument *, 8> &Done) {
  Terms &T = C.T;
  if (C.events(EventKind::PackCheck).empty())
    return;
  for (const Event &E : C.Op.Events) {
    bool Counts = E.Kind == EventKind::Use ||
                  (C.Strict && (E.Kind == EventKind::ScalarUse ||
                                E.Kind == EventKind::Exit));
    if (!Counts)
      continue;
    for (const Buffer &B : E.Buffers) {
      const TensorArgument &A = C.argumentOf(B.Tensor);
      bool IsExit = E.Kind == EventKind::Exit;
      bool IsNamed = isNamedAnywhere(C, A);
      if (A.IsInherited || Done.contains(&A) ||
          (IsExit && (IsNamed || rootOf(A.Tensor)->is(role::This))))
        continue;
      // A use before the check that names the tensor is `pack-check`'s.
      Term Fault = IsNamed || IsExit ? T.mkAnd(B.When, E.AnyPackCheck) : B.When;
      if (!C.Strict)
        Fault = T.mkAnd(Fault, isGpu(T, partsOf(T, B.Tensor).Index));
      const Event *Check = C.isCertain(E, Fault) ? packCheckFor(C, E) : nullptr;
      if (Check && Done.insert(&A).second)
        Found.add(*Check, {&E, Fault}, A);
    }
  }
}

void checkIncompleteCheck(RuleContext &C) {
  Omissions Found(C);
  llvm::SmallPtrSet<const TensorArgument *, 8> Done;
  // Once the fix is made at one check, it serves all the work that follows it.
  llvm::SmallVector<std::pair<const Event *, const TensorArgument *>> Fixed;
  for (const Conflict &Each : C.conflicts()) {
    if (!Each.Check)
      continue;
    for (const TensorArgument *A : Each.Culprits) {
      Done.insert(A);
      if (llvm::any_of(Fixed, [&](const auto &Earlier) {
            return Earlier.second == A &&
                   !C.isPossible(*Each.Work,
                                 C.T.mkNot(Earlier.first->BeforeLoops->All));
          }))
        continue;
      Fixed.emplace_back(Each.Check, A);
      Found.add(*Each.Check, {Each.Work, Each.Disagree, Harm::ForeignMemory},
                *A);
    }
  }
  findUnnamed(C, Found, Done);
  Found.report();
}

} // namespace samedev
