#include "checks/symbolic/Backjumping.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/CheckedArithmetic.h"
#include <set>

namespace samedev::analysis {

namespace {

class Backjumper {
public:
  Backjumper(llvm::ArrayRef<Term> Conditions,
             llvm::ArrayRef<std::pair<Term, bool>> Preferences)
      : Conditions(Conditions) {
    llvm::DenseSet<Term> Seen;
    for (Term Each : Conditions)
      walk(Each, [&](Term A) {
        if (A->is(TermKind::Equal) || A->is(TermKind::Less)) {
          const int64_t Step = A->is(TermKind::Less) ? 1 : 0;
          suggest(A->operand(0), A->operand(1), -Step);
          suggest(A->operand(1), A->operand(0), Step);
        }
        return Seen.insert(A).second;
      });
    for (auto [Symbol, IsOne] : Preferences) {
      Domains[Symbol] = {IsOne, !IsOne};
      choose(Symbol);
    }
    Preferred = Trail.size();
  }

  std::unique_ptr<Valuation> run() {
    // docs/internals/analysis.md states this limit.
    constexpr unsigned MaxJumps = 500;
    Valuation Values([&](Term A) { return choose(A); });
    for (unsigned Jumps = 0; Jumps != MaxJumps; ++Jumps) {
      Values.forget();
      const Term *Broken = llvm::find_if_not(
          Conditions, [&](Term Each) { return Values.holds(Each); });
      if (Broken == Conditions.end())
        return isCongruent(Values) ? result() : nullptr;
      Values.justify(*Broken);
      std::set<size_t> Culprits;
      for (Term Reason : Values.reasons())
        if (auto *const It = Trail.find(Reason); It != Trail.end())
          Culprits.insert(It - Trail.begin());
      if (!jumpBack(std::move(Culprits)))
        break;
    }
    return nullptr;
  }

private:
  struct Choice {
    /// A position in the unknown's domain.
    size_t Tried = 0;
    /// The earlier choices that ruled out the values before it.
    std::set<size_t> Culprits;
  };

  llvm::SmallVector<int64_t, 4> &domainOf(Term Unknown) {
    return Domains.try_emplace(Unknown, std::initializer_list<int64_t>{1, 0, 2})
        .first->second;
  }

  /// A constant that an unknown is compared with is worth trying, and so is the
  /// next number on the other side of a bound.
  void suggest(Term Unknowns, Term Constant, int64_t Step) {
    if (!Constant->is(TermKind::Number) && !Constant->is(TermKind::Text))
      return;
    const int64_t Value = Constant->is(TermKind::Text) ? numberOfText(Constant)
                                                       : Constant->Number;
    for (Term Unknown : leaves(Unknowns))
      for (const int64_t Each :
           {Value, llvm::checkedAdd(Value, Step).value_or(Value)})
        if (!llvm::is_contained(domainOf(Unknown), Each))
          domainOf(Unknown).push_back(Each);
  }

  int64_t choose(Term Unknown) {
    return domainOf(Unknown)[Trail[Unknown].Tried];
  }

  /// Gives the latest culprit its next value, and undoes the choices after it.
  bool jumpBack(std::set<size_t> Culprits) {
    while (!Culprits.empty()) {
      const size_t Latest = Culprits.extract(*Culprits.rbegin()).value();
      while (Trail.size() > std::max(Latest + 1, Preferred))
        Trail.pop_back();
      for (auto &[Unknown, Later] : llvm::drop_begin(Trail, Latest + 1))
        Later = {};
      auto &[Unknown, Own] = Trail.begin()[Latest];
      Own.Culprits.merge(Culprits);
      if (++Own.Tried != domainOf(Unknown).size())
        return true;
      Culprits = std::exchange(Own, {}).Culprits;
    }
    return false;
  }

  bool areEqual(Valuation &Values, Term A, Term B) {
    const auto HasValue = [&](Term Value) {
      return !Value->is(TermKind::Symbol) || Trail.contains(Value);
    };
    A = Values.leafOf(A);
    B = Values.leafOf(B);
    return A == B || haveEqualOperands(Values, A, B) ||
           (HasValue(A) && HasValue(B) &&
            Values.valueOf(A) == Values.valueOf(B));
  }

  bool haveEqualOperands(Valuation &Values, Term A, Term B) {
    return A->is(TermKind::Symbol) && A->From == B->From &&
           A->Number == B->Number && A->Name == B->Name &&
           llvm::equal(A->Operands, B->Operands, [&](Term Left, Term Right) {
             return areEqual(Values, Left, Right);
           });
  }

  /// Each symbol was chosen on its own, but it is a function of its operands.
  bool isCongruent(Valuation &Values) {
    const auto Unknowns = llvm::to_vector(Trail.keys());
    for (auto [Index, A] : llvm::enumerate(Unknowns))
      for (Term B : llvm::drop_begin(Unknowns, Index + 1))
        if (A->From == B->From && choose(A) != choose(B) &&
            haveEqualOperands(Values, A, B))
          return false;
    return true;
  }

  std::unique_ptr<Valuation> result() {
    llvm::DenseMap<Term, int64_t> Chosen;
    for (Term Unknown : Trail.keys())
      Chosen[Unknown] = choose(Unknown);
    return std::make_unique<Valuation>([Chosen = std::move(Chosen)](Term A) {
      return Chosen.lookup_or(A, 1);
    });
  }

  llvm::ArrayRef<Term> Conditions;
  llvm::DenseMap<Term, llvm::SmallVector<int64_t, 4>> Domains;
  /// The unknowns that have preferences, then the others as they were needed.
  llvm::MapVector<Term, Choice> Trail;
  size_t Preferred = 0;
};

} // namespace

std::unique_ptr<Valuation>
findLikelyValues(llvm::ArrayRef<Term> Conditions,
                 llvm::ArrayRef<std::pair<Term, bool>> Preferences) {
  return Backjumper(Conditions, Preferences).run();
}

} // namespace samedev::analysis
