#include "checks/symbolic/Valuation.h"

namespace samedev::analysis {

using enum TermKind;

int64_t Valuation::valueOf(Term A) {
  if (const auto It = Values.find(A); It != Values.end())
    return It->second;
  const int64_t Value = compute(A);
  return Values[A] = Value;
}

int64_t Valuation::compute(Term A) {
  switch (A->Kind) {
  case Truth:
  case Number:
    return A->Number;
  case Text:
    return numberOfText(A);
  case Not:
    return !holds(A->operand(0));
  case And:
    return holds(A->operand(0)) && holds(A->operand(1));
  case Or:
    return holds(A->operand(0)) || holds(A->operand(1));
  case Equal:
    return valueOf(A->operand(0)) == valueOf(A->operand(1));
  case Less:
    return valueOf(A->operand(0)) < valueOf(A->operand(1));
  case Scaled:
    return static_cast<int64_t>(static_cast<uint64_t>(A->Number) *
                                static_cast<uint64_t>(valueOf(A->operand(0))));
  case Sum: {
    // A text is a number near the limit, so this may wrap.
    auto Total = static_cast<uint64_t>(A->Number);
    for (Term Part : A->Operands)
      Total += static_cast<uint64_t>(valueOf(Part));
    return static_cast<int64_t>(Total);
  }
  case Ite:
    return valueOf(leafOf(A));
  default:
    return Choose(A);
  }
}

Term Valuation::leafOf(Term A) {
  while (A->is(Ite))
    A = A->operand(holds(A->operand(0)) ? 1 : 2);
  return A;
}

void Valuation::justify(Term A) {
  if (!Reasons.insert(A))
    return;
  if (A->is(Ite)) {
    justify(A->operand(0));
    justify(A->operand(holds(A->operand(0)) ? 1 : 2));
  } else if ((A->is(Or) && holds(A)) || (A->is(And) && !holds(A))) {
    // One operand is enough, and best one that adds nothing.
    const auto Decides = [&](size_t Index) {
      return holds(A->operand(Index)) == holds(A);
    };
    const bool TakesSecond =
        !Decides(0) || (Reasons.contains(A->operand(1)) && Decides(1));
    justify(A->operand(TakesSecond ? 1 : 0));
  } else if (A->is(Symbol) ? A->IsRelevant || A != rootOf(A) : !A->is(ForAll)) {
    for (Term Operand : A->Operands)
      justify(Operand);
  }
}

} // namespace samedev::analysis
