// Says what the iterations before an arbitrary one prove. Each fact holds by
// induction on the iterations, so the solver needs only its instances.

#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/loops/Widening.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using enum TermKind;

Term Widening::inIteration(Term Value, Term Iteration) {
  return T.substitute(Value, Counter, Iteration);
}

static bool mayBeTensor(Term Value) {
  return Value->is(Element) ||
         (Value->is(role::Element) && rootOf(Value)->is(role::Argument)) ||
         (Value->is(role::Member) && Value->Name == ValueField);
}

/// A value that is not the first was assigned in an iteration that then ended.
void Widening::defineChoices(const Leaf &L, Term Completes) {
  for (auto [Index, Each] : llvm::enumerate(Changes[L.Position].Assigned)) {
    auto Which = static_cast<int64_t>(Index) + 1;
    Term Iteration = unknown(L.Position, role::AssignedIn, Which);
    if (!Z.isRelevant(Each.Value) && !mayBeTensor(Each.Value)) {
      Z.define(unknown(L.Position, role::WasAssigned, Which), T.True);
      continue;
    }
    Term Fact = Each.When ? T.mkAnd(Each.When, Completes) : T.True;
    if (!Each.When)
      walk(Each.Value, [&](Term A) {
        if (A->is(role::Element))
          Fact =
              T.mkAnd(Fact, T.within(A->operand(1), T.sizeOf(A->operand(0))));
        return true;
      });
    Z.define(
        unknown(L.Position, role::WasAssigned, Which),
        T.mkAnd(T.within(Iteration, Counter), inIteration(Fact, Iteration)));
  }
}

static bool isInList(Term Position, Term Unknown) {
  return Position->is(Field) && Unknown->Operands.back()->is(Variable);
}

/// A flag that never changes back, such as `ok` or `first`, is now as the
/// iteration that set it left it. So is whatever changes only while the flag is
/// unset.
Term Widening::stickyFacts(Term Earlier, Term &AtEntry) {
  Term Facts = T.True;
  for (const Leaf &Flag : Leaves) {
    Term Unknown = unknown(Flag.Position, role::Unknown);
    if (Changes[Flag.Position].Kind != Change::IsFlag ||
        isInList(Flag.Position, Unknown))
      continue;
    Term IsClear = T.mkNot(T.toCondition(Unknown));
    for (bool Stays : {false, true}) {
      auto Given = [&](Term A) {
        return T.substitute(A, IsClear, T.truth(!Stays));
      };
      auto IsSet = [&](Term A) {
        return Stays ? T.toCondition(A) : T.mkNot(T.toCondition(A));
      };
      if (IsSet(Given(Flag.Next)) != T.True)
        continue;
      for (const Leaf &L : Leaves) {
        if (Given(L.Next) != Given(L.Head) ||
            isInList(L.Position, unknown(L.Position, role::Unknown)))
          continue;
        Facts = T.mkAnd(
            Facts, T.implies(IsSet(inIteration(Flag.Next, Earlier)),
                             T.equal(L.Head, inIteration(L.Next, Earlier))));
        if (Flag.First != T.Absent && L.First != T.Absent)
          AtEntry = T.mkAnd(
              AtEntry, T.implies(IsSet(Flag.First), T.equal(L.Head, L.First)));
      }
    }
  }
  return Facts;
}

/// A variable that only one iteration can assign, such as the first device
/// seen, holds that iteration's value ever after.
Term Widening::assignedOnce(const Leaf &L, Term Completes, Term Earlier) {
  const Change &C = Changes[L.Position];
  Term IsAssigned = T.toCondition(unknown(L.Position, role::WasAssigned, 1));
  Term Iteration = unknown(L.Position, role::AssignedIn, 1);
  if (C.Assigned.size() != 1 || !C.Assigned.front().When ||
      isInList(L.Position, Iteration))
    return T.True;
  Term Assigns = C.Assigned.front().When;
  if (Assigns == T.True || !Z.isRelevant(Completes) ||
      Z.isPossible(Completes, T.mkAnd(IsAssigned, Assigns)))
    return T.True;
  Term WasAssigned = inIteration(IsAssigned, Earlier);
  return T.implies(
      T.mkOr(WasAssigned, inIteration(Assigns, Earlier)),
      T.mkAnd(
          IsAssigned,
          T.equal(Iteration, T.ite(WasAssigned, inIteration(Iteration, Earlier),
                                   Earlier))));
}

/// If each iteration ties an element to the one before, all are tied to the
/// first.
Term Widening::chainedDevices(Term Completes, Term Earlier) {
  llvm::SmallSetVector<Term, 4> Devices;
  walk(Completes, [&](Term A) {
    if (A->is(role::Device) && mentions(A, Counter))
      Devices.insert(A);
    return (A->Mentions & Counter->Mentions) == Counter->Mentions;
  });
  Term Facts = T.True;
  for (Term Device : Devices) {
    Term Following = inIteration(Device, T.sum(Counter, T.number(1)));
    if (Devices.contains(Following) &&
        !Z.isPossible(Completes, T.mkNot(T.equal(Device, Following))))
      Facts = T.mkAnd(Facts, T.equal(inIteration(Following, Earlier),
                                     inIteration(Device, T.number(0))));
  }
  return Facts;
}

Term Widening::describe(Term Completes) {
  Term Zero = T.number(0);
  Term IsFirstIteration = T.equal(Counter, Zero);
  if (Completes == T.False)
    return IsFirstIteration;

  Term Earlier = T.variable();
  Term AtEntry = T.True;
  Term Facts =
      T.mkAnd(inIteration(Completes, Earlier), stickyFacts(Earlier, AtEntry));
  for (const Leaf &L : Leaves)
    if (Changes[L.Position].Kind == Change::IsOneOf)
      defineChoices(L, Completes);
  for (const Leaf &L : Leaves) {
    if (isInList(L.Position, unknown(L.Position, role::Unknown)))
      continue;
    if (Changes[L.Position].Kind == Change::IsOneOf)
      Facts = T.mkAnd(Facts, assignedOnce(L, Completes, Earlier));
    else if (L.First->IsScalar)
      AtEntry = T.mkAnd(AtEntry,
                        T.implies(IsFirstIteration, T.equal(L.Head, L.First)));
  }
  Facts = T.mkAnd(Facts, chainedDevices(Completes, Earlier));
  // A table that each iteration adds an entry to has no more of them than
  // iterations ran.
  bool FillsTable = llvm::any_of(Leaves, [&](const Leaf &L) {
    const Change &C = Changes[L.Position];
    return C.Offset && (Z.isRelevant(C.Assigned.front().Value) ||
                        mayBeTensor(C.Assigned.front().Value));
  });
  if (FillsTable && !Z.isRelevant(Facts))
    AtEntry = T.mkAnd(
        AtEntry, T.mkOr(IsFirstIteration,
                        inIteration(Completes, T.sum(Counter, T.number(-1)))));
  if (!Z.isRelevant(Facts))
    return FillsTable || Z.isRelevant(AtEntry) ? AtEntry : T.True;
  return T.mkAnd(
      AtEntry,
      T.make(ForAll, {Earlier, T.implies(T.within(Earlier, Counter), Facts)}));
}

} // namespace samedev::analysis
