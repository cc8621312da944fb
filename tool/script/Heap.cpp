#include "tool/script/Heap.h"

using namespace llvm;

namespace samedev::script {

static constexpr size_t MaxSteps = 1'000'000;
static constexpr size_t MaxStepsInAll = 8 * MaxSteps;
/// Containers may hold themselves.
static constexpr unsigned MaxJoinDepth = 4;

bool Heap::spend(size_t Steps) {
  Spent += std::min(Steps, MaxSteps + 1);
  HasRunOut |= Spent > MaxSteps;
  return Spent <= MaxSteps;
}

void Heap::renewBudget() {
  if (SpentBefore < MaxStepsInAll)
    SpentBefore += std::exchange(Spent, 0);
}

Value Heap::make(Kind Is, Contents Initial) {
  spend(Initial.Items.size() + Initial.Fields.size() + 1);
  Object &New = Objects.emplace_back();
  static_cast<Contents &>(New) = std::move(Initial);
  New.Age = Objects.size() - 1;
  return {.Is = Is, .Parts = &New};
}

Contents &Heap::edit(Object *Target) {
  if (!Attempts.empty() && Target->Age < Attempts.back().FirstNew &&
      Attempts.back().Before.try_emplace(Target, *Target).second)
    spend((Target->Items.size() + Target->Fields.size()) / 8);
  return *Target;
}

Heap::Changes Heap::attempt(function_ref<void()> Branch) {
  Attempts.push_back({Objects.size()});
  Branch();
  Changes Done = std::move(Attempts.back().Before);
  Attempts.pop_back();
  for (auto &[Target, Saved] : Done)
    std::swap(static_cast<Contents &>(*Target), Saved);
  return Done;
}

void Heap::apply(Changes Done) {
  for (auto &[Target, After] : Done)
    edit(Target) = std::move(After);
}

void Heap::applyEither(Changes A, Changes B) {
  for (Object *Target : make_first_range(B))
    A.try_emplace(Target, *Target);
  for (Object *Target : make_first_range(A))
    B.try_emplace(Target, *Target);
  // Variables are joined by what their objects hold after either branch, so the
  // lists are done first.
  for (const bool HasFields : {false, true})
    for (auto &[Target, After] : A)
      if (After.Fields.empty() != HasFields)
        edit(Target) = join(After, B[Target], 0);
}

static bool isSame(const Value &A, const Value &B) {
  return A.Is == B.Is && A.Number == B.Number && A.Parts == B.Parts &&
         (A.Chars == B.Chars || A.bytes() == B.bytes());
}

Contents Heap::join(const Contents &A, const Contents &B, unsigned Depth) {
  Contents Both = A;
  std::vector<Value> Rest = B.Items;
  for (Value &Item : Both.Items) {
    const auto Twin =
        find_if(Rest, [&](const Value &Other) { return isSame(Item, Other); });
    spend((Twin - Rest.begin()) / 8);
    Item.IsOptional |= Twin == Rest.end() || Twin->IsOptional;
    if (Twin != Rest.end())
      Rest.erase(Twin);
  }
  for (Value &Item : Rest) {
    Item.IsOptional = true;
    Both.Items.push_back(std::move(Item));
  }
  for (const auto &[Name, Other] : B.Fields)
    if (const auto [It, IsNew] = Both.Fields.try_emplace(Name, Other); !IsNew)
      It->second = join(It->second, Other, Depth);
  // A name that one branch alone binds is only used after that one.
  for (auto &[Name, Held] : Both.Fields)
    Held.IsOptional |= !A.Fields.contains(Name) || !B.Fields.contains(Name);
  return Both;
}

Value Heap::join(const Value &A, const Value &B, unsigned Depth) {
  if (isSame(A, B))
    return A.guessed(B.IsGuess);
  if (Depth == MaxJoinDepth || !spend(1))
    return {};
  if (A.Is == B.Is && (A.is(Kind::List) || A.is(Kind::Dict)))
    return make(A.Is, join(*A.Parts, *B.Parts, Depth + 1));
  for (const auto &[Kept, Other] : {std::pair(&A, &B), std::pair(&B, &A)}) {
    if (Kept->is(Kind::List)) {
      Contents Instead;
      if (!Other->is(Kind::None))
        Instead.Items = {Value::others()};
      return make(Kind::List, join(*Kept->Parts, Instead, Depth + 1)).guessed();
    }
    if (Other->is(Kind::None))
      return Kept->guessed();
  }
  return B.is(Kind::Unknown) ? B : A.guessed();
}

} // namespace samedev::script
