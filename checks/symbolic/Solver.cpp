#include "checks/symbolic/Solver.h"
#include "checks/symbolic/Backjumping.h"
#include "checks/symbolic/Bounds.h"
#include "checks/symbolic/Valuation.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include <deque>
#include <unordered_map>
#include <z3++.h>

namespace samedev::analysis {

using enum TermKind;

/// Z3's own count of steps, so the limits are the same on every machine: for
/// all of an op's questions, and for one. docs/internals/analysis.md states
/// these budgets.
static constexpr unsigned MaxSolverSteps = 20'000'000;
static constexpr unsigned MaxQuestionSteps = 10'000'000;

/// What all of an op's searches for values may take, besides.
static constexpr unsigned MaxSearchSteps = 5'000'000;

/// How many terms all of an op's questions together may hand to Z3.
static constexpr size_t MaxEffort = 1'000'000;

/// The part of both budgets that `withReserve` adds.
static constexpr unsigned ReserveDivisor = 4;

/// A bound is asked about only if it is this many times smaller, so that one
/// that settles nothing wastes little.
static constexpr size_t MinShrinkage = 4;

/// A path's condition is that of the path before it, and one more.
static Term before(Term Context) {
  return Context->is(And) ? Context->operand(0) : nullptr;
}

/// The longest start that two contexts share, or null.
static Term sharedStart(Term A, Term B) {
  // A term is newer than its operands.
  while (A && B && A != B) {
    Term &Newer = A->Id > B->Id ? A : B;
    Newer = before(Newer);
  }
  return A == B ? A : nullptr;
}

static void justify(Valuation &Values, Term Context, Term Condition,
                    const Instantiation &Facts) {
  Values.justify(Context);
  Values.justify(Condition);
  // The others only give the ranges of symbols.
  for (Term Fact : Facts.all())
    if (Fact->is(Or))
      Values.justify(Fact);
}

namespace {

/// Turns terms into Z3's.
class Translator {
public:
  explicit Translator(z3::context &C) : C(C) {}

  z3::expr translate(Term A) {
    if (auto It = Translated.find(A); It != Translated.end())
      return It->second;
    z3::expr Result = build(A);
    Translated.emplace(A, Result);
    return Result;
  }

private:
  z3::expr number(Term A) {
    z3::expr Value = translate(A);
    return A->isCondition() ? z3::ite(Value, C.int_val(1), C.int_val(0))
                            : Value;
  }

  z3::expr application(Term A) {
    z3::sort_vector Domain(C);
    z3::expr_vector Operands(C);
    for (Term Operand : A->Operands) {
      Domain.push_back(C.int_sort());
      Operands.push_back(number(Operand));
    }
    std::string Name = A->From->Name.str() + ' ' + std::to_string(A->Number) +
                       ' ' + A->Name.str();
    return C.function(Name.c_str(), Domain, C.int_sort())(Operands);
  }

  z3::expr build(Term A) {
    auto Operand = [&](size_t Index) { return translate(A->operand(Index)); };
    switch (A->Kind) {
    case Truth:
      return C.bool_val(A->Number != 0);
    case Not:
      return !Operand(0);
    case And:
      return Operand(0) && Operand(1);
    case Or:
      return Operand(0) || Operand(1);
    case Equal:
      return Operand(0) == Operand(1);
    case Less:
      return Operand(0) < Operand(1);
    case Ite:
      return z3::ite(Operand(0), Operand(1), Operand(2));
    case Number:
      return C.int_val(A->Number);
    case Scaled:
      return C.int_val(A->Number) * Operand(0);
    case Sum: {
      z3::expr Total = C.int_val(A->Number);
      for (Term Part : A->Operands)
        Total = Total + translate(Part);
      return Total;
    }
    case Symbol:
      return application(A);
    case Text:
      return C.int_val(numberOfText(A));
    default:
      return C.constant(C.int_symbol(static_cast<int>(A->Id)),
                        A->isCondition() ? C.bool_sort() : C.int_sort());
    }
  }

  z3::context &C;
  std::unordered_map<Term, z3::expr> Translated;
};

} // namespace

/// Keeps a context asserted between questions, and of it as much as the next
/// context shares. Each op has Z3 to itself, since Z3's effort depends on all
/// that it has seen.
class Solver::Backend {
public:
  explicit Backend(Solver &S) : S(S) {}

  /// Z3 takes time for each way through a choice, whatever the question. So one
  /// with large choices is put to it only if its bounds leave it open.
  z3::check_result decide(bool IsRough, Term Context, Term Condition) {
    std::optional<Lane> &Own = IsRough ? Rough : Exact;
    auto Shrinks = [&](Term NewContext, Term NewCondition) {
      return (NewContext != Context || NewCondition != Condition) &&
             (B.sizeOf(NewContext) + B.sizeOf(NewCondition)) * MinShrinkage <=
                 B.sizeOf(Context) + B.sizeOf(Condition);
    };
    Term WideContext = B.widen(Context);
    Term WideCondition = B.widen(Condition);
    if (!Shrinks(WideContext, WideCondition))
      return check(Own, Context, Condition);
    if (check(Wide, WideContext, WideCondition) == z3::unsat)
      return z3::unsat;

    // A way that served one question about a context tends to serve the next.
    Witness *&Guide =
        Guides.try_emplace(Context, &Witnesses.back()).first->second;
    Term NarrowContext = B.narrow(Context, *Guide);
    Term NarrowCondition = B.narrow(Condition, *Guide);
    if (Shrinks(NarrowContext, NarrowCondition) &&
        check(Narrow, NarrowContext, NarrowCondition) == z3::sat)
      return z3::sat;
    return check(Own, Context, Condition, [&](const z3::model &Model) {
      Guide = &Witnesses.emplace_back([this, Model](Term Atom) {
        return Model.eval(ToZ3.translate(Atom), /*model_completion=*/true)
            .is_true();
      });
    });
  }

  std::unique_ptr<Valuation> solve(Term Context, Term Condition,
                                   llvm::ArrayRef<Term> Wishes) {
    Witness &Guide = *Guides.lookup_or(Context, &Witnesses.back());
    Term NarrowContext = B.narrow(Context, Guide);
    if (B.sizeOf(NarrowContext) * MinShrinkage <= B.sizeOf(Context))
      if (auto Found = search(Narrow, NarrowContext, Condition, Wishes))
        return Found;
    return search(Exact, Context, Condition, Wishes);
  }

  /// For when what is known of symbols has changed.
  void forget() {
    for (std::optional<Lane> *L : {&Exact, &Rough, &Wide, &Narrow})
      while (*L && !(*L)->Scopes.empty()) {
        pop(**L);
        (*L)->Asserted = nullptr;
      }
  }

  unsigned Spent = 0;
  /// By context, how many questions in a row were answered with "possible".
  llvm::DenseMap<Term, unsigned> InVain;

private:
  /// The kinds of question have different contexts, so each has a solver.
  struct Lane {
    Lane(Solver &S, z3::context &C)
        : Z3(C, z3::solver::simple()), Facts(S.T, S.Definitions, S.Effort) {
      z3::params Settings(C);
      Settings.set("rlimit", MaxQuestionSteps);
      // The older simplex solver is about three times faster on these formulas.
      Settings.set("arith.solver", 2U);
      Z3.set(Settings);
    }

    z3::solver Z3;
    Instantiation Facts;
    /// For each of Z3's scopes, the part of the context that holds once it is
    /// entered, or null for what follows from the context or from a question.
    llvm::SmallVector<std::pair<Term, Instantiation::Mark>, 8> Scopes;
    Term Asserted = nullptr;
  };

  /// Opens a scope for a question, with the facts about all that it mentions.
  void prepare(std::optional<Lane> &L, Term Context, Term Condition,
               llvm::ArrayRef<Term> Mentioned = {}) {
    if (!L)
      L.emplace(S, C);
    if (Context != L->Asserted)
      enter(*L, Context);
    push(*L, nullptr, [&] {
      L->Facts.add(Condition);
      for (Term Each : Mentioned)
        L->Facts.scan(Each);
      L->Facts.close();
    });
  }

  z3::check_result
  check(std::optional<Lane> &L, Term Context, Term Condition,
        llvm::function_ref<void(const z3::model &)> IfPossible = nullptr) {
    prepare(L, Context, Condition);
    z3::check_result Result = L->Z3.check();
    // With facts left out, "possible" could be a false alarm.
    if (Result == z3::sat && L->Facts.isFull())
      Result = z3::unknown;
    if (Result == z3::sat && IfPossible)
      IfPossible(L->Z3.get_model());
    pop(*L);
    Spent = stepsOf(L->Z3);
    return Result;
  }

  /// Drops each wish that conflicts with earlier ones that are kept. An
  /// unsatisfiable core need not be minimal, so its last wish is to blame only
  /// if those before that can all be granted.
  std::optional<z3::model> grant(z3::solver &Z3, llvm::ArrayRef<Term> Wishes) {
    std::vector<z3::expr> Kept;
    for (Term Wish : Wishes) {
      Kept.push_back(
          C.bool_const(("wish " + llvm::utostr(Kept.size())).c_str()));
      Z3.add(z3::implies(Kept.back(), ToZ3.translate(Wish)));
    }
    size_t Granted = 0;
    size_t Tried = Kept.size();
    while (stepsOf(Z3) < uint64_t{Spent} + MaxSearchSteps) {
      const z3::check_result Result = Z3.check(Tried, Kept.data());
      if (Result == z3::sat && Tried == Kept.size())
        return Z3.get_model();
      if (Result == z3::unsat) {
        llvm::SmallDenseSet<unsigned> Core;
        for (const z3::expr &Wish : Z3.unsat_core())
          Core.insert(Wish.id());
        if (Core.empty())
          break;
        while (!Core.contains(Kept[--Tried].id()))
          ;
      }
      if (Result == z3::unknown)
        break;
      if (Result == z3::sat || Tried == Granted) {
        Granted = Tried;
        Kept.erase(Kept.begin() + static_cast<ptrdiff_t>(Tried));
        Tried = Kept.size();
      }
    }
    return std::nullopt;
  }

  std::unique_ptr<Valuation> search(std::optional<Lane> &L, Term Context,
                                    Term Condition,
                                    llvm::ArrayRef<Term> Wishes) {
    prepare(L, Context, Condition, Wishes);
    std::unique_ptr<Valuation> Found;
    if (const std::optional<z3::model> Model = grant(L->Z3, Wishes)) {
      Found = std::make_unique<Valuation>([this, Chosen = *Model](Term A) {
        const z3::expr Value =
            Chosen.eval(ToZ3.translate(A), /*model_completion=*/true);
        int64_t Number = Value.is_true();
        Value.is_numeral_i64(Number);
        return Number;
      });
      justify(*Found, Context, Condition, L->Facts);
    }
    pop(*L);
    return Found;
  }

  static unsigned stepsOf(const z3::solver &Z3) {
    z3::stats Statistics = Z3.statistics();
    for (unsigned I = Statistics.size(); I-- != 0;)
      if (Statistics.key(I) == "rlimit count")
        return Statistics.is_uint(I) ? Statistics.uint_value(I) : UINT_MAX;
    return 0;
  }

  void push(Lane &L, Term Context, llvm::function_ref<void()> Add) {
    size_t Known = L.Facts.all().size();
    L.Scopes.emplace_back(Context, L.Facts.mark());
    L.Z3.push();
    Add();
    for (Term Fact : L.Facts.all().drop_front(Known))
      L.Z3.add(ToZ3.translate(Fact));
  }

  static void pop(Lane &L) {
    L.Facts.rollBack(L.Scopes.pop_back_val().second);
    L.Z3.pop();
  }

  /// Asserts what `Context` adds to the part of it that is asserted.
  void extend(Lane &L, Term Context) {
    Term Known = L.Scopes.empty() ? nullptr : L.Scopes.back().first;
    llvm::SmallVector<Term> Added;
    for (Term Part = Context; Part != Known; Part = before(Part))
      Added.push_back(Part->is(And) ? Part->operand(1) : Part);
    if (!Added.empty())
      push(L, Context, [&] {
        for (Term Condition : llvm::reverse(Added)) {
          L.Z3.add(ToZ3.translate(Condition));
          L.Facts.scan(Condition);
        }
      });
  }

  void enter(Lane &L, Term Context) {
    llvm::DenseSet<Term> Parts;
    for (Term Part = Context; Part; Part = before(Part))
      Parts.insert(Part);
    while (!L.Scopes.empty() && !Parts.contains(L.Scopes.back().first))
      pop(L);
    // Where two contexts have parted, a third is likely to.
    if (Term Shared = sharedStart(L.Asserted, Context))
      extend(L, Shared);
    extend(L, Context);
    push(L, nullptr, [&] { L.Facts.close(); });
    L.Asserted = Context;
  }

  Solver &S;
  z3::context C;
  Translator ToZ3{C};
  std::optional<Lane> Exact;
  std::optional<Lane> Rough;
  std::optional<Lane> Wide;
  std::optional<Lane> Narrow;

  Bounds B{S.T};
  /// The first takes the shortest ways, and the others are Z3's models.
  std::deque<Witness> Witnesses{1};
  /// By context.
  llvm::DenseMap<Term, Witness *> Guides;
};

std::string Solver::version() { return Z3_get_full_version(); }

Solver::Solver(Terms &T) : T(T) { divideBudget(1); }
Solver::~Solver() = default;

void Solver::divideBudget(unsigned Divisor) {
  StepLimit = MaxSolverSteps / Divisor;
  EffortLimit = MaxEffort / Divisor;
  BudgetDivisor = Divisor;
}

bool Solver::isSpent() const {
  return (Z3 && Z3->Spent > StepLimit) || Effort > EffortLimit;
}

void Solver::withReserve(llvm::function_ref<void()> Attempts) {
  assert(GaveUp && "the reserve is for when the budget has ended");
  unsigned Divisor = BudgetDivisor * ReserveDivisor;
  StepLimit = uint64_t{Z3->Spent} + (MaxSolverSteps / Divisor);
  EffortLimit = Effort + (MaxEffort / Divisor);
  Attempts();
  GaveUp = true;
}

bool Solver::attempt(llvm::function_ref<void()> Questions) {
  GaveUp = isSpent();
  if (!GaveUp)
    Questions();
  return !GaveUp;
}

bool Solver::isRelevant(Term Fact) {
  bool Found = false;
  walk(Fact, [&](Term A) {
    Found |= A->is(role::Invariant) ? Definitions.contains(headOf(T, A))
                                    : A->From->has(Role::IsRelevant);
    return !Found && A->IsRelevant;
  });
  return Found;
}

void Solver::forgetAnswers() {
  Answers.clear();
  TooHard.clear();
  Refutations.clear();
  if (Z3)
    Z3->forget();
}

void Solver::define(Term Symbol, Term Fact) {
  if (Fact == T.True)
    Definitions.erase(headOf(T, Symbol));
  else
    Definitions[headOf(T, Symbol)] = {Symbol, Fact};
  forgetAnswers();
  Slices.clear();
}

Term Solver::relevantPart(Term Context) {
  if (!Context->IsRelevant)
    return Context == T.False ? T.False : T.True;
  if (Term Known = Slices.lookup(Context))
    return Known;
  Term Slice = Context;
  if (Context->is(And))
    Slice = T.mkAnd(relevantPart(Context->operand(0)),
                    relevantPart(Context->operand(1)));
  else if (!isRelevant(Context))
    Slice = T.True;
  return Slices[Context] = Slice;
}

bool Solver::seemsPossible(Term Context, Term Condition) {
  return ask(/*IsRough=*/true, relevantPart(Context), Condition);
}

bool Solver::isPossible(Term Context, Term Condition) {
  // A rough question saves time only when it says no. Once faults are being
  // found at an event, it seldom does.
  constexpr unsigned MaxInVain = 2;
  bool IsWorthAsking = !Z3 || Z3->InVain.lookup(Context) < MaxInVain;
  if (Condition->IsRelevant && IsWorthAsking &&
      !seemsPossible(Context, Condition))
    return false;
  bool IsNew = !Answers.contains({Context, Condition});
  bool IsPossible = ask(/*IsRough=*/false, Context, Condition);
  if (Z3 && IsNew && Condition->IsRelevant)
    Z3->InVain[Context] = IsPossible ? Z3->InVain.lookup(Context) + 1 : 0;
  return IsPossible;
}

std::unique_ptr<Valuation> Solver::solve(Term Context, Term Condition,
                                         llvm::ArrayRef<Term> Wishes) {
  if (!Z3)
    Z3 = std::make_unique<Backend>(*this);
  return Z3->solve(Context, Condition, Wishes);
}

std::unique_ptr<Valuation>
Solver::guess(Term Context, Term Condition,
              llvm::ArrayRef<std::pair<Term, bool>> Preferences) {
  size_t OwnEffort = 0;
  Instantiation Facts(T, Definitions, OwnEffort);
  Facts.add(Condition);
  Facts.add(Context);
  for (Term Symbol : llvm::make_first_range(Preferences))
    Facts.scan(Symbol);
  Facts.close();
  std::unique_ptr<Valuation> Found = findLikelyValues(Facts.all(), Preferences);
  if (Found)
    justify(*Found, Context, Condition, Facts);
  return Found;
}

/// Numbers in order the Skolem constants that only the condition mentions. Each
/// launch picks list elements of its own, and then asks the same of them.
static Term withPlainSkolems(Terms &T, Term Condition,
                             llvm::ArrayRef<Term> Outside) {
  llvm::DenseSet<Term> Seen;
  llvm::DenseSet<int64_t> Bound;
  for (Term Each : Outside)
    walk(Each, [&](Term A) {
      if (A->is(role::Skolem))
        Bound.insert(A->Number);
      return A->Mentions != 0 && Seen.insert(A).second;
    });
  llvm::DenseMap<Term, Term> Renamed;
  return T.rewrite(Condition, [&](Term A) -> Term {
    if (A->Mentions == 0)
      return A;
    if (!A->is(role::Skolem) || !A->Operands.empty() ||
        Bound.contains(A->Number))
      return nullptr;
    std::string Name = "plain " + std::to_string(Renamed.size());
    return Renamed.try_emplace(A, T.symbol(role::Skolem, Name)).first->second;
  });
}

bool Solver::ask(bool IsRough, Term Context, Term Condition) {
  if (Term Whole = T.mkAnd(Context, Condition); Whole->is(Truth))
    return Whole == T.True;
  if (Condition->Mentions != 0 && !GaveUp) {
    llvm::SmallVector<Term> Outside = {Context};
    for (auto [Symbol, Fact] : llvm::make_second_range(Definitions))
      Outside.append({Symbol, Fact});
    Condition = withPlainSkolems(T, Condition, Outside);
  }
  if (auto It = Answers.find({Context, Condition}); It != Answers.end())
    return It->second;
  if (!Answers.lookup_or({Context, T.True}, true) ||
      isRuledOutEarly(IsRough, Context, Condition))
    return false;
  return askZ3(IsRough, Context, Condition);
}

/// Many launches are asked the same, and a check before their paths part tends
/// to settle it for them all.
bool Solver::isRuledOutEarly(bool IsRough, Term Context, Term Condition) {
  auto [Earlier, Credit] = Refutations.lookup(Condition);
  Term Shared = sharedStart(Earlier, Context);
  if (!Shared || Shared == Context)
    return false;
  if (auto It = Answers.find({Shared, Condition}); It != Answers.end())
    return !It->second;
  if (Credit == 0)
    return false;
  bool IsRuledOut = !askZ3(IsRough, Shared, Condition);
  Refutations[Condition].Credit = IsRuledOut ? Credit + 1 : Credit - 1;
  return IsRuledOut;
}

bool Solver::askZ3(bool IsRough, Term Context, Term Condition) {
  GaveUp |= isSpent() || TooHard.contains({Context, Condition});
  if (GaveUp)
    return true;
  if (!Z3)
    Z3 = std::make_unique<Backend>(*this);
  z3::check_result Result = Z3->decide(IsRough, Context, Condition);
  if (Observer)
    Observer(Context, Condition,
             Result == z3::sat     ? "possible"
             : Result == z3::unsat ? "impossible"
                                   : "too hard");
  if (Result == z3::unknown) {
    TooHard.insert({Context, Condition});
    GaveUp = true;
    return true;
  }
  if (Result == z3::sat)
    Answers[{Context, T.True}] = true;
  else
    Refutations[Condition].Context = Context;
  return Answers[{Context, Condition}] = Result == z3::sat;
}

} // namespace samedev::analysis
