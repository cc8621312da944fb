// Makes and simplifies conditions, numbers and choices.

#include "checks/symbolic/Terms.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/xxhash.h"

namespace samedev::analysis {

using llvm::ArrayRef;
using enum TermKind;

bool Terms::EntryInfo::isEqual(const Entry &L, const Entry &R) {
  const auto [A, B] = std::pair(L.first, R.first);
  return L.second == R.second &&
         (A == B ||
          (A->Kind == B->Kind && A->From == B->From && A->Number == B->Number &&
           A->Name == B->Name && A->Operands == B->Operands));
}

Term Theory::hasMemory(Terms &T, Term /*Object*/) const { return T.False; }
Term Theory::axiom(Terms &T, Term /*Symbol*/) const { return T.True; }

Terms::Terms(const Theory &Meaning)
    : Meaning(Meaning), False(make(Truth, {}, 0)), True(make(Truth, {}, 1)),
      Absent(make(TermKind::Absent)) {}

static bool isScalarKind(const TermNode &Node) {
  return Node.isCondition() || Node.is(TermClass::Scalar);
}

static bool hasIdentity(const TermNode &Node) {
  if (isScalarKind(Node))
    return rootOf(&Node)->From->has(Role::HasIdentity);
  return Node.isReference() || llvm::any_of(Node.Operands, [](Term Part) {
           return Part->HasIdentity;
         });
}

static bool isPointerFree(const TermNode &Node) {
  if (isScalarKind(Node))
    return !rootOf(&Node)->From->has(Role::MayPoint);
  return !Node.isReference() && llvm::all_of(Node.Operands, [](Term Part) {
    return Part->IsPointerFree;
  });
}

/// `hash_combine` would take as long as all the rest of `make`.
static unsigned hashOf(const TermNode &Node) {
  uint64_t Hash = static_cast<uint64_t>(Node.Kind) ^
                  (reinterpret_cast<uintptr_t>(Node.From) << 8);
  auto Mix = [&](uint64_t Part) {
    Hash = (Hash ^ Part) * 0x9E3779B97F4A7C15;
    Hash ^= Hash >> 32;
  };
  Mix(Node.Name.empty() ? 0 : llvm::xxh3_64bits(Node.Name));
  Mix(Node.Number);
  for (Term Operand : Node.Operands)
    Mix(reinterpret_cast<uintptr_t>(Operand));
  // The table's empty and erased entries have the top bit.
  return static_cast<unsigned>(Hash) >> 1;
}

Term Terms::make(TermKind Kind, ArrayRef<Term> Operands, int64_t Value,
                 llvm::StringRef Name, const Role &From) {
  TermNode Node{Kind, &From, Value, Name, Operands};
  ++Effort;
  const auto [Slot, IsNew] = Unique.insert({&Node, hashOf(Node)});
  if (!IsNew)
    return Slot->first;

  assert(findDefect(Node).empty() && "a term is not well formed");
  Node.Name = Name.empty() ? llvm::StringRef() : Names.save(Name);
  Node.Operands = Operands.copy(Arena);
  Node.Id = Unique.size() - 1;
  Node.IsRelevant = From.has(Role::IsRelevant);
  Node.HasSources = From.has(Role::IsSource);
  Node.Weight = 1;
  for (Term Operand : Operands) {
    Node.Mentions |= Operand->Mentions;
    Node.IsRelevant |= Operand->IsRelevant;
    Node.HasSources |= Operand->HasSources;
    Node.Weight = llvm::SaturatingAdd(Node.Weight, Operand->Weight);
  }
  Node.HasIdentity = hasIdentity(Node);
  if (Kind == Variable || From.has(Role::IsIndex))
    Node.Mentions |= uint64_t{1} << (Node.Id % 64);
  Node.IsEnumerated =
      Kind == Ite ? Operands[1]->IsEnumerated && Operands[2]->IsEnumerated
                  : Kind == Number;
  Node.IsScalar = Kind == Ite ? Operands[1]->IsScalar && Operands[2]->IsScalar
                              : isScalarKind(Node);
  Node.IsPointerFree = isPointerFree(Node);
  return Slot->first = new (Arena) TermNode(Node);
}

static bool areOpposite(Term A, Term B) {
  return (A->is(Not) && A->operand(0) == B) ||
         (B->is(Not) && B->operand(0) == A);
}

Term Terms::mkNot(Term A) {
  if (A->is(Truth))
    return truth(A == False);
  return A->is(Not) ? A->operand(0) : make(Not, A);
}

Term Terms::mkAnd(Term A, Term B) {
  if (A == False || B == False || areOpposite(A, B))
    return False;
  if (A == True || A == B)
    return B;
  return B == True ? A : make(And, {A, B});
}

Term Terms::mkOr(Term A, Term B) {
  if (A == True || B == True || areOpposite(A, B))
    return True;
  if (A == False || A == B)
    return B;
  return B == False ? A : make(Or, {A, B});
}

Term Terms::ite(Term Condition, Term Then, Term Else) {
  if (Condition->is(Truth) || Then == Else)
    return Condition == False ? Else : Then;
  if (Condition->is(Not))
    return ite(Condition->operand(0), Else, Then);
  if (Then->is(Ite) && Then->operand(0) == Condition)
    return ite(Condition, Then->operand(1), Else);
  if (Else->is(Ite) && Else->operand(0) == Condition)
    return ite(Condition, Then, Else->operand(2));

  if (Then->isCondition() || Else->isCondition()) {
    if (Then == Absent || Else == Absent)
      return Then == Absent ? Else : Then;
    if (!Then->IsScalar || !Else->IsScalar)
      return make(Ite, {Condition, toNumber(Then), toNumber(Else)});
    Then = toCondition(Then);
    Else = toCondition(Else);
    if (Then == Else)
      return Then;
    if (Then == False || Else == False)
      return Then == False ? mkAnd(mkNot(Condition), Else)
                           : mkAnd(Condition, Then);
    if (Then == True || Else == True)
      return Then == True ? mkOr(Condition, Else) : implies(Condition, Then);
    return mkOr(mkAnd(Condition, Then), mkAnd(mkNot(Condition), Else));
  }
  if (Term Merged = chooseStructure(Condition, Then, Else))
    return Merged;
  return make(Ite, {Condition, Then, Else});
}

Term Terms::sum(Term A, Term B, int64_t Factor) {
  A = toNumber(A);
  B = toNumber(B);
  // Each conditional addition can double the number of values.
  constexpr size_t MaxValues = 128;
  if (A->is(Ite) && A->IsEnumerated && B->is(Number) &&
      (A->Weight <= MaxValues || leaves(A).size() <= MaxValues))
    return map(A, [&](Term Leaf) { return sum(Leaf, B, Factor); });

  int64_t Constant = 0;
  bool Overflowed = false;
  llvm::SmallVector<std::pair<Term, int64_t>> Parts;
  auto Accumulate = [&](int64_t &Total, int64_t Value, int64_t Times) {
    std::optional<int64_t> Next = llvm::checkedMulAdd(Value, Times, Total);
    Overflowed |= !Next;
    Total = Next.value_or(0);
  };
  auto AddPart = [&](Term Atom, int64_t Value, int64_t Times) {
    auto *It = llvm::find_if(Parts, [&](auto &P) { return P.first == Atom; });
    Accumulate((It == Parts.end() ? Parts.emplace_back(Atom, 0) : *It).second,
               Value, Times);
  };
  for (auto [Side, Times] : {std::pair(A, int64_t{1}), std::pair(B, Factor)}) {
    if (!Side->is(Number) && !Side->is(Sum)) {
      AddPart(Side, 1, Times);
      continue;
    }
    Accumulate(Constant, Side->Number, Times);
    for (Term Part : Side->Operands)
      AddPart(Part->operand(0), Part->Number, Times);
  }
  if (Overflowed)
    return symbol(role::Pure, "sum", {A, B}, Factor);

  llvm::erase_if(Parts, [](auto &P) { return P.second == 0; });
  if (Parts.empty())
    return number(Constant);
  if (Constant == 0 && Parts.size() == 1 && Parts.front().second == 1)
    return Parts.front().first;
  llvm::sort(Parts, [](auto &L, auto &R) { return L.first->Id < R.first->Id; });
  llvm::SmallVector<Term> Operands;
  for (auto [Atom, Times] : Parts)
    Operands.push_back(make(Scaled, Atom, Times));
  return make(Sum, Operands, Constant);
}

static bool isNeverNegative(Term A) {
  return A->From->has(Role::IsNeverNegative);
}

/// Whether a comparison is decided case by case, not left to the solver.
static bool splits(Term A, Term Other) {
  return A->is(Ite) &&
         (!A->IsScalar || (A->IsEnumerated && Other->IsEnumerated));
}

Term Terms::equal(Term A, Term B) {
  if (A == B)
    return True;
  if (A->isCondition() && B->isCondition())
    return ite(A, B, mkNot(B));
  A = toNumber(A);
  B = toNumber(B);
  if (splits(B, A) || (A->is(Number) && !splits(A, B)))
    std::swap(A, B);
  if (splits(A, B))
    return map(A, [&](Term Leaf) { return equal(Leaf, B); });
  if (B->is(Number) && B->Number < 0 && isNeverNegative(A))
    return False;
  if (!A->IsScalar && B == number(0))
    return mkNot(toCondition(A));
  if (A->Kind == B->Kind && (A->is(Number) || A->is(Text) || A->is(Function)))
    return truth(A == B);
  if (A->is(Element) && B->is(Element) && A->operand(0) == B->operand(0))
    return equal(A->operand(1), B->operand(1));
  if (A == B || A->is(Sum) || B->is(Sum))
    if (Term Difference = sum(A, B, -1); Difference->is(Number))
      return truth(Difference->Number == 0);
  return A->Id < B->Id ? make(Equal, {A, B}) : make(Equal, {B, A});
}

Term Terms::less(Term A, Term B) {
  A = toNumber(A);
  B = toNumber(B);
  if (splits(A, B))
    return map(A, [&](Term Leaf) { return less(Leaf, B); });
  if (splits(B, A))
    return map(B, [&](Term Leaf) { return less(A, Leaf); });
  if (A->is(Number) && B->is(Number))
    return truth(A->Number < B->Number);
  if (isNeverNegative(A) && B->is(Number) && B->Number <= 0)
    return False;
  if (A->is(Element) && B->is(Element) && A->operand(0) == B->operand(0))
    return less(A->operand(1), B->operand(1));
  if (A == B || A->is(Sum) || B->is(Sum))
    if (Term Difference = sum(A, B, -1); Difference->is(Number))
      return truth(Difference->Number < 0);
  return make(Less, {A, B});
}

Term Terms::within(Term Index, Term Size) {
  return mkAnd(mkNot(less(Index, number(0))), less(Index, Size));
}

Term Terms::toCondition(Term A) {
  if (A->isCondition())
    return A;
  if (A->IsScalar)
    return mkNot(equal(A, number(0)));
  return map(toNumber(A), [&](Term Leaf) {
    if (Leaf->IsScalar)
      return toCondition(Leaf);

    Term Unknown = toCondition(symbol(role::Pure, "nonnull", Leaf));
    if (Leaf->is(Data))
      return mkOr(Unknown, Meaning.hasMemory(*this, Leaf->operand(0)));
    return Leaf == Absent || Leaf->is(Opaque) ||
                   Leaf->From->has(Role::IsNullable)
               ? Unknown
               : True;
  });
}

Term Terms::toNumber(Term A) {
  if (A->isCondition())
    return ite(A, number(1), number(0));
  if (A->IsScalar || !A->is(Ite))
    return A;
  llvm::SmallDenseMap<Term, Term> Done;
  auto Prune = [&](auto &Self, Term T) -> Term {
    if (T->IsScalar || !T->is(Ite))
      return T;
    if (Term Known = Done.lookup(T))
      return Known;
    Term Then = Self(Self, T->operand(1));
    Term Else = Self(Self, T->operand(2));
    Term Result = Then == Absent   ? Else
                  : Else == Absent ? Then
                                   : ite(T->operand(0), Then, Else);
    return Done[T] = Result;
  };
  return Prune(Prune, A);
}

Term Terms::map(Term A, llvm::function_ref<Term(Term)> Leaf) {
  if (!A->is(Ite))
    return Leaf(A);
  llvm::SmallDenseMap<Term, Term, 8> Done;
  auto Visit = [&](auto &Self, Term T) -> Term {
    if (Term Known = Done.lookup(T))
      return Known;
    if (!T->is(Ite)) {
      Term Result = Leaf(T);
      return Done[T] = Result;
    }
    Term Then = Self(Self, T->operand(1));
    Term Else = Self(Self, T->operand(2));
    Term Result = ite(T->operand(0), Then, Else);
    return Done[T] = Result;
  };
  return Visit(Visit, A);
}

llvm::SmallVector<Case> Terms::cases(Term A, Term Whole) {
  auto IsLeaf = [&](Term T) { return !T->is(Ite) || T == Whole; };
  if (IsLeaf(A))
    return {{True, A}};

  // A choice is newer than its arms, so by falling age each one is met after
  // all that lead to it.
  llvm::SmallVector<Term> Choices = {A};
  llvm::SmallMapVector<Term, Term, 8> When;
  When[A] = True;
  for (size_t I = 0; I != Choices.size(); ++I)
    for (Term Arm : Choices[I]->Operands.drop_front())
      if (When.try_emplace(Arm, False).second && !IsLeaf(Arm))
        Choices.push_back(Arm);
  llvm::sort(Choices, [](Term L, Term R) { return L->Id > R->Id; });
  for (Term T : Choices) {
    Term Here = When[T];
    Term &Then = When[T->operand(1)];
    Then = mkOr(Then, mkAnd(Here, T->operand(0)));
    Term &Else = When[T->operand(2)];
    Else = mkOr(Else, mkAnd(Here, mkNot(T->operand(0))));
  }

  llvm::SmallVector<Case> Result;
  for (auto [Value, Condition] : When)
    if (IsLeaf(Value) && Condition != False)
      Result.push_back({Condition, Value});
  return Result;
}

Term Terms::rebuild(TermKind Kind, int64_t Value, ArrayRef<Term> Operands,
                    llvm::StringRef Name, const Role &From) {
  switch (Kind) {
  case Not:
    return mkNot(Operands[0]);
  case And:
    return mkAnd(Operands[0], Operands[1]);
  case Or:
    return mkOr(Operands[0], Operands[1]);
  case Equal:
    return equal(Operands[0], Operands[1]);
  case Less:
    return less(Operands[0], Operands[1]);
  case Ite:
    return ite(Operands[0], Operands[1], Operands[2]);
  case Sum: {
    Term Total = number(Value);
    for (Term Part : Operands)
      Total = sum(Total, Part->operand(0), Part->Number);
    return Total;
  }
  default:
    return make(Kind, Operands, Value, Name, From);
  }
}

Term Terms::rewrite(Term A, llvm::function_ref<Term(Term)> Replace) {
  llvm::DenseMap<Term, Term> Done;
  auto Visit = [&](auto &Self, Term T) -> Term {
    if (Term Known = Done.lookup(T))
      return Known;
    Term Result = Replace(T);
    if (!Result) {
      llvm::SmallVector<Term> Operands;
      for (Term Operand : T->Operands)
        Operands.push_back(Self(Self, Operand));
      Result = rebuild(T->Kind, T->Number, Operands, T->Name, *T->From);
    }
    return Done[T] = Result;
  };
  return Visit(Visit, A);
}

Term Terms::substitute(Term A, ArrayRef<Term> From, ArrayRef<Term> To) {
  return rewrite(A, [&](Term T) -> Term {
    bool MayContain = false;
    for (auto [Old, New] : llvm::zip_equal(From, To)) {
      if (T == Old)
        return New;
      MayContain |= (T->Mentions & Old->Mentions) == Old->Mentions;
    }
    bool Rebinds = (T->is(Lambda) || T->is(ForAll)) && From.size() == 1 &&
                   T->operand(0) == From.front();
    return MayContain && !Rebinds ? nullptr : T;
  });
}

void walk(Term A, llvm::function_ref<bool(Term)> Visit) {
  llvm::SmallDenseSet<Term, 16> Seen = {A};
  llvm::SmallVector<Term> Pending = {A};
  while (!Pending.empty()) {
    Term T = Pending.pop_back_val();
    if (Visit(T))
      for (Term Operand : llvm::reverse(T->Operands))
        if (Seen.insert(Operand).second)
          Pending.push_back(Operand);
  }
}

bool mentions(Term A, Term Part) {
  bool Found = false;
  walk(A, [&](Term T) {
    Found |= T == Part;
    return !Found && (T->Mentions & Part->Mentions) == Part->Mentions;
  });
  return Found;
}

llvm::SmallVector<Term> leaves(Term A) {
  if (!A->is(Ite))
    return {A};
  llvm::SmallVector<Term> Result;
  llvm::SmallDenseSet<Term, 16> Seen;
  llvm::SmallVector<Term> Pending = {A};
  while (!Pending.empty()) {
    Term T = Pending.pop_back_val();
    if (!Seen.insert(T).second)
      continue;
    if (T->is(Ite))
      Pending.append({T->operand(2), T->operand(1)});
    else
      Result.push_back(T);
  }
  return Result;
}

llvm::SmallVector<Term> sourcesOf(Term A) {
  llvm::SmallVector<Term> Sources;
  if (!A->HasSources)
    return Sources;
  walk(A, [&](Term T) {
    bool IsSource = T->From->has(Role::IsSource);
    if (IsSource)
      Sources.push_back(T);
    // What an object was made from is not passed on with its data.
    return T->HasSources && !IsSource &&
           (!T->is(Object) || T->From->has(Role::IsNullable));
  });
  return Sources;
}

Term rootOf(Term A) {
  while (A->is(role::Member) || A->is(role::Element))
    A = A->operand(0);
  return A;
}

Term wholeOf(Term Place) {
  while (Place->is(Field) || Place->is(Element))
    Place = Place->operand(0);
  return Place;
}

} // namespace samedev::analysis
