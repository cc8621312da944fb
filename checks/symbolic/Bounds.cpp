#include "checks/symbolic/Bounds.h"

namespace samedev::analysis {

using enum TermKind;

/// A condition with more distinct terms than this is large.
static constexpr size_t MaxSmallSize = 500;

bool Witness::allows(Term Condition) {
  if (!Decide)
    return true;
  if (Condition->is(Not))
    return !allows(Condition->operand(0));
  if (auto It = Truths.find(Condition); It != Truths.end())
    return It->second;
  bool Holds = false;
  if (Condition->is(And))
    Holds = allows(Condition->operand(0)) && allows(Condition->operand(1));
  else if (Condition->is(Or))
    Holds = allows(Condition->operand(0)) || allows(Condition->operand(1));
  else
    Holds = Decide(Condition);
  return Truths[Condition] = Holds;
}

size_t Bounds::sizeOf(Term A) {
  size_t &Size = Sizes[A];
  if (Size == 0)
    walk(A, [&](Term) { return ++Size != 0; });
  return Size;
}

bool Bounds::isLarge(Term A) {
  if (A->Weight <= MaxSmallSize)
    return false;
  auto [It, IsNew] = Large.try_emplace(A);
  if (IsNew) {
    size_t Size = 0;
    walk(A, [&](Term) { return ++Size <= MaxSmallSize; });
    It->second = Size > MaxSmallSize;
  }
  return It->second;
}

std::optional<Bounds::Junction> Bounds::split(Term A) {
  Term Inner = A->is(Not) ? A->operand(0) : A;
  if ((!Inner->is(And) && !Inner->is(Or)) || !isLarge(Inner))
    return std::nullopt;
  if (Inner == A)
    return Junction{A->is(Or), A->operand(0), A->operand(1)};
  return Junction{Inner->is(And), T.mkNot(Inner->operand(0)),
                  T.mkNot(Inner->operand(1))};
}

Term Bounds::rebuild(Term A, const Junction &Parts, Term First, Term Second) {
  if (First == Parts.First && Second == Parts.Second)
    return A;
  return Parts.IsChoice ? T.mkOr(First, Second) : T.mkAnd(First, Second);
}

Term Bounds::widen(Term A) {
  std::optional<Junction> Parts = split(A);
  if (!Parts)
    return A;
  if (Parts->IsChoice)
    return T.True;
  if (Term Known = Widened.lookup(A))
    return Known;
  Term First = widen(Parts->First);
  Term Wide = rebuild(A, *Parts, First, widen(Parts->Second));
  return Widened[A] = Wide;
}

Term Bounds::narrow(Term A, Witness &Guide) {
  std::optional<Junction> Parts = split(A);
  if (!Parts)
    return A;
  if (Term Known = Guide.Narrowed.lookup(A))
    return Known;
  Term Way = nullptr;
  if (Parts->IsChoice) {
    auto [Short, Long] =
        std::minmax(Parts->First, Parts->Second,
                    [](Term L, Term R) { return L->Weight < R->Weight; });
    Way = Guide.allows(Short) ? Short : Guide.allows(Long) ? Long : nullptr;
  }
  Term Narrow = narrow(Way ? Way : Parts->First, Guide);
  if (!Way)
    Narrow = rebuild(A, *Parts, Narrow, narrow(Parts->Second, Guide));
  return Guide.Narrowed[A] = Narrow;
}

} // namespace samedev::analysis
