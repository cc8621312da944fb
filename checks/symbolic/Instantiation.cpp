#include "checks/symbolic/Instantiation.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using enum TermKind;

/// How many facts in a chain may each be instantiated for the one before.
static constexpr unsigned MaxInstantiationDepth = 8;

Term headOf(Terms &T, Term Symbol) {
  return T.symbol(*Symbol->From, Symbol->Name, {}, Symbol->Number);
}

Instantiation::Mark Instantiation::mark() const {
  return {Facts.size(),    Scanned,        Seen.size(),    Triggers.size(),
          MatchedTriggers, Indexed.size(), MatchedIndices, Tried.size()};
}

void Instantiation::rollBack(const Mark &M) {
  auto Truncate = [](auto &List, size_t Size) {
    while (List.size() > Size)
      List.pop_back();
  };
  Truncate(Facts, M.Facts);
  Truncate(Seen, M.Seen);
  Truncate(Triggers, M.Triggers);
  Truncate(Tried, M.Tried);
  while (Indexed.size() > M.Indexed)
    Indices[Indexed.pop_back_val().first].pop_back();
  Scanned = M.Scanned;
  MatchedTriggers = M.MatchedTriggers;
  MatchedIndices = M.MatchedIndices;
}

void Instantiation::close() {
  for (unsigned Depth = 0;
       Depth != MaxInstantiationDepth &&
       (Depth == 0 || Scanned != Facts.size()) && Scanned < MaxInstances;
       ++Depth) {
    for (size_t End = Facts.size(); Scanned != End; ++Scanned)
      scan(Facts[Scanned]);
    match();
  }
}

void Instantiation::scan(Term Formula) {
  walk(Formula, [&](Term A) {
    if (!Seen.insert(A))
      return false;
    ++Effort;
    if (A->is(ForAll))
      findTriggers(A, A->operand(1), /*Depth=*/3);
    if (!A->is(Symbol))
      return !A->is(ForAll) && (A->IsScalar || A->is(Ite));
    if (Term Range = rangeOf(A); Range != T.True)
      Facts.insert(Range);
    if (Term Fact = Facts.size() < MaxInstances ? definitionOf(A) : nullptr)
      Facts.insert(T.implies(T.toCondition(A), Fact));
    if (A->From->has(Role::IsTrigger))
      addIndices(A);
    return true;
  });
}

/// The symbol with one operand blanked out.
Term Instantiation::patternOf(Term Symbol, size_t Blank) {
  llvm::SmallVector<Term> Operands(Symbol->Operands);
  Operands[Blank] = T.Absent;
  return T.symbol(*Symbol->From, Symbol->Name, Operands, Symbol->Number);
}

/// What follows where the symbol is not zero, or null.
Term Instantiation::definitionOf(Term Symbol) {
  if (!Symbol->is(role::Unknown) && !Symbol->is(role::Invariant))
    return nullptr;
  const auto [Known, IsNew] = Instances.try_emplace(Symbol);
  if (IsNew)
    Known->second = instantiateDefinition(Symbol);
  return Known->second;
}

Term Instantiation::instantiateDefinition(Term Symbol) {
  // An iteration before an iteration before this one adds nothing but size.
  unsigned Skolems = 0;
  walk(Symbol, [&](Term A) {
    Skolems += A->is(role::Skolem) && A->Number == Symbol->Number ? 1 : 0;
    return A->Mentions != 0;
  });
  if (Skolems > 1)
    return nullptr;
  auto [Formal, Fact] = Definitions.lookup(headOf(T, Symbol));
  if (!Formal || Formal == Symbol)
    return Fact;
  return T.substitute(Fact, Formal->Operands, Symbol->Operands);
}

Term Instantiation::rangeOf(Term Symbol) {
  // An index is often wrapped around this way.
  if (Symbol->is(role::Remainder))
    return T.implies(T.mkAnd(T.less(T.number(-1), Symbol->operand(0)),
                             T.less(T.number(0), Symbol->operand(1))),
                     T.within(Symbol, Symbol->operand(1)));
  Term Sign = Symbol->From->has(Role::IsNeverNegative) ? T.lowerBound(Symbol, 0)
                                                       : T.True;
  return T.mkAnd(Sign, T.Meaning.axiom(T, Symbol));
}

void Instantiation::addIndices(Term Subject) {
  walk(Subject, [&](Term A) {
    if (A->is(role::Element) || A->is(role::Skolem))
      for (auto [Position, Index] : llvm::enumerate(A->Operands))
        if (Term Pattern = patternOf(A, Position);
            Indexed.insert({Pattern, Index}))
          Indices[Pattern].push_back(Indexed.size() - 1);
    return true;
  });
}

/// Only what a quantifier says of triggers is worth instantiating.
void Instantiation::findTriggers(Term Quantifier, Term Body, unsigned Depth) {
  Term Var = Quantifier->operand(0);
  auto AddTriggers = [&](Term A) {
    if (A->is(role::Element) || A->is(role::Skolem))
      for (auto [Position, Index] : llvm::enumerate(A->Operands))
        for (int64_t Sign : {1, -1})
          if (Term Offset = T.sum(Index, Var, -Sign); !mentions(Offset, Var))
            Triggers.push_back(
                {Quantifier, patternOf(A, Position), Sign, Offset});
    return (A->Mentions & Var->Mentions) != 0;
  };
  walk(Body, [&](Term A) {
    if ((A->Mentions & Var->Mentions) == 0)
      return false;
    if (A->From->has(Role::IsTrigger))
      walk(A, AddTriggers);
    // An inner loop's facts name the elements that an outer one ranges over.
    else if (Term Fact = Depth != 0 ? definitionOf(A) : nullptr)
      findTriggers(Quantifier, Fact, Depth - 1);
    return !A->From->has(Role::IsTrigger);
  });
}

void Instantiation::match() {
  for (auto [Number, Each] : llvm::enumerate(Triggers)) {
    auto It = Indices.find(Each.Pattern);
    if (It == Indices.end())
      continue;
    for (size_t Position : It->second) {
      if (Number < MatchedTriggers && Position < MatchedIndices)
        continue;
      Term Index = Indexed[Position].second;
      Term Value = T.sum(T.number(0), T.sum(Index, Each.Offset, -1), Each.Sign);
      if (Facts.size() < MaxInstances && Tried.insert({Each.Quantifier, Value}))
        Facts.insert(T.implies(
            Each.Quantifier, T.substitute(Each.Quantifier->operand(1),
                                          Each.Quantifier->operand(0), Value)));
    }
  }
  MatchedTriggers = Triggers.size();
  MatchedIndices = Indexed.size();
}

} // namespace samedev::analysis
