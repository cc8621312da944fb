// Says what the rounds before an arbitrary one prove. Each fact holds by
// induction on the rounds, so the solver needs only its instances.

#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/loops/Widening.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using enum TermKind;

Term Widening::inRound(Term Value, Term Round) {
  return T.substitute(Value, Counter, Round);
}

static bool mayBeTensor(Term Value) {
  return Value->is(Element) ||
         (Value->is(Role::Element) && rootOf(Value)->is(Role::Argument)) ||
         (Value->is(Role::Member) && Value->Name == ValueField);
}

/// A value that is not the first was assigned in a round that then ended.
void Widening::defineChoices(const Leaf &L, Term Completes) {
  for (auto [Index, Each] : llvm::enumerate(Changes[L.Position].Assigned)) {
    auto Which = static_cast<int64_t>(Index) + 1;
    Term Round = unknown(L.Position, Role::Pick, Which);
    if (!M.Z.isAboutDevices(Each.Value) && !mayBeTensor(Each.Value)) {
      M.Z.define(unknown(L.Position, Role::Fresh, Which), T.True);
      continue;
    }
    Term Fact = Each.When ? T.both(Each.When, Completes) : T.True;
    if (!Each.When)
      walk(Each.Value, [&](Term A) {
        if (A->is(Role::Element))
          Fact = T.both(Fact, T.within(A->operand(1), T.sizeOf(A->operand(0))));
        return true;
      });
    M.Z.define(unknown(L.Position, Role::Fresh, Which),
               T.both(T.within(Round, Counter), inRound(Fact, Round)));
  }
}

static bool isInList(Term Position, Term Unknown) {
  return Position->is(Field) && Unknown->Operands.back()->is(Variable);
}

/// A flag that never changes back, such as `ok` or `first`, is now as the round
/// that set it left it. So is whatever changes only while the flag is unset.
Term Widening::stickyFacts(Term Earlier, Term &AtEntry) {
  Term Facts = T.True;
  for (const Leaf &Flag : Leaves) {
    Term Unknown = unknown(Flag.Position, Role::Fresh);
    if (Changes[Flag.Position].Kind != Change::IsFlag ||
        isInList(Flag.Position, Unknown))
      continue;
    Term IsClear = T.negation(T.toCondition(Unknown));
    for (bool Stays : {false, true}) {
      auto Given = [&](Term A) {
        return T.substitute(A, IsClear, T.truth(!Stays));
      };
      auto IsSet = [&](Term A) {
        return Stays ? T.toCondition(A) : T.negation(T.toCondition(A));
      };
      if (IsSet(Given(Flag.Next)) != T.True)
        continue;
      for (const Leaf &L : Leaves) {
        if (Given(L.Next) != Given(L.Head) ||
            isInList(L.Position, unknown(L.Position, Role::Fresh)))
          continue;
        Facts =
            T.both(Facts, T.implies(IsSet(inRound(Flag.Next, Earlier)),
                                    T.equal(L.Head, inRound(L.Next, Earlier))));
        if (Flag.First != T.Absent && L.First != T.Absent)
          AtEntry = T.both(
              AtEntry, T.implies(IsSet(Flag.First), T.equal(L.Head, L.First)));
      }
    }
  }
  return Facts;
}

/// A variable that only one round can assign, such as the first device seen,
/// holds that round's value ever after.
Term Widening::assignedOnce(const Leaf &L, Term Completes, Term Earlier) {
  const Change &C = Changes[L.Position];
  Term IsAssigned = T.toCondition(unknown(L.Position, Role::Fresh, 1));
  Term Round = unknown(L.Position, Role::Pick, 1);
  if (C.Assigned.size() != 1 || !C.Assigned.front().When ||
      isInList(L.Position, Round))
    return T.True;
  Term Assigns = C.Assigned.front().When;
  if (Assigns == T.True || !M.Z.isAboutDevices(Completes) ||
      M.Z.isPossible(Completes, T.both(IsAssigned, Assigns)))
    return T.True;
  Term WasAssigned = inRound(IsAssigned, Earlier);
  return T.implies(
      T.either(WasAssigned, inRound(Assigns, Earlier)),
      T.both(IsAssigned,
             T.equal(Round,
                     T.choice(WasAssigned, inRound(Round, Earlier), Earlier))));
}

/// If each round ties an element to the one before, all are tied to the first.
Term Widening::chainedDevices(Term Completes, Term Earlier) {
  llvm::SmallSetVector<Term, 4> Devices;
  walk(Completes, [&](Term A) {
    if (A->is(Role::Device) && mentions(A, Counter))
      Devices.insert(A);
    return (A->Mentions & Counter->Mentions) == Counter->Mentions;
  });
  Term Facts = T.True;
  for (Term Device : Devices) {
    Term Following = inRound(Device, T.sum(Counter, T.number(1)));
    if (Devices.contains(Following) &&
        !M.Z.isPossible(Completes, T.negation(T.equal(Device, Following))))
      Facts = T.both(Facts, T.equal(inRound(Following, Earlier),
                                    inRound(Device, T.number(0))));
  }
  return Facts;
}

Term Widening::describe(Term Completes) {
  Term Zero = T.number(0);
  Term IsFirstRound = T.equal(Counter, Zero);
  if (Completes == T.False)
    return IsFirstRound;

  Term Earlier = T.variable();
  Term AtEntry = T.True;
  Term Facts =
      T.both(inRound(Completes, Earlier), stickyFacts(Earlier, AtEntry));
  for (const Leaf &L : Leaves)
    if (Changes[L.Position].Kind == Change::IsOneOf)
      defineChoices(L, Completes);
  for (const Leaf &L : Leaves) {
    if (isInList(L.Position, unknown(L.Position, Role::Fresh)))
      continue;
    if (Changes[L.Position].Kind == Change::IsOneOf)
      Facts = T.both(Facts, assignedOnce(L, Completes, Earlier));
    else if (L.First->IsScalar)
      AtEntry =
          T.both(AtEntry, T.implies(IsFirstRound, T.equal(L.Head, L.First)));
  }
  Facts = T.both(Facts, chainedDevices(Completes, Earlier));
  // A table that each round adds an entry to has no more of them than rounds
  // ran.
  bool FillsTable = llvm::any_of(Leaves, [&](const Leaf &L) {
    const Change &C = Changes[L.Position];
    return C.Offset && (M.Z.isAboutDevices(C.Assigned.front().Value) ||
                        mayBeTensor(C.Assigned.front().Value));
  });
  if (FillsTable && !M.Z.isAboutDevices(Facts))
    AtEntry = T.both(
        AtEntry, T.either(IsFirstRound,
                          inRound(Completes, T.sum(Counter, T.number(-1)))));
  if (!M.Z.isAboutDevices(Facts))
    return FillsTable || M.Z.isAboutDevices(AtEntry) ? AtEntry : T.True;
  return T.both(
      AtEntry,
      T.make(ForAll, {Earlier, T.implies(T.within(Earlier, Counter), Facts)}));
}

} // namespace samedev::analysis
