#include "checks/symbolic/Solver.h"
#include "checks/symbolic/Backjumping.h"
#include "checks/symbolic/Bounds.h"
#include "checks/symbolic/Valuation.h"
#include "checks/symbolic/Z3Session.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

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

/// Keeps a context asserted between questions, and of it as much as the next
/// context shares. Each op has Z3 to itself, since Z3's effort depends on all
/// that it has seen.
class Solver::Backend {
public:
  explicit Backend(Solver &S) : S(S), Z3(S.Cache) {}

  /// Z3 takes time for each way through a choice, whatever the question. So one
  /// with large choices is put to it only if its bounds leave it open.
  Satisfiable decide(bool IsRough, Term Context, Term Condition) {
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
    if (check(Wide, WideContext, WideCondition) == Satisfiable::No)
      return Satisfiable::No;

    // A way that served one question about a context tends to serve the next.
    Witness *&Guide =
        Guides.try_emplace(Context, &Witnesses.back()).first->second;
    Term NarrowContext = B.narrow(Context, *Guide);
    Term NarrowCondition = B.narrow(Condition, *Guide);
    if (Shrinks(NarrowContext, NarrowCondition) &&
        check(Narrow, NarrowContext, NarrowCondition) == Satisfiable::Yes)
      return Satisfiable::Yes;
    return check(Own, Context, Condition, [&](ModelId Model) {
      Guide = &Witnesses.emplace_back(
          [this, Model](Term Atom) { return Z3.evaluate(Model, Atom) != 0; });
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
      if (*L) {
        while (!(*L)->Scopes.empty())
          pop(**L);
        (*L)->Asserted = nullptr;
        (*L)->Facts.forgetDefinitions();
      }
  }

  unsigned Spent = 0;
  /// By context, how many questions in a row were answered with "possible".
  llvm::DenseMap<Term, unsigned> InVain;

private:
  using ModelId = Z3Session::ModelId;

  /// The kinds of question have different contexts, so each has a solver.
  struct Lane {
    Lane(Solver &S, Z3Session &Z3)
        : Id(Z3.addSolver(MaxQuestionSteps)),
          Facts(S.T, S.Definitions, S.Effort) {}

    Z3Session::SolverId Id;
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
      L.emplace(S, Z3);
    if (Context != L->Asserted)
      enter(*L, Context);
    push(*L, nullptr, [&] {
      L->Facts.add(Condition);
      for (Term Each : Mentioned)
        L->Facts.scan(Each);
      L->Facts.close();
    });
  }

  Satisfiable check(std::optional<Lane> &L, Term Context, Term Condition,
                    llvm::function_ref<void(ModelId)> IfPossible = nullptr) {
    prepare(L, Context, Condition);
    Satisfiable Result = Z3.check(L->Id);
    // With facts left out, "possible" could be a false alarm.
    if (Result == Satisfiable::Yes && L->Facts.isFull())
      Result = Satisfiable::Unknown;
    if (Result == Satisfiable::Yes && IfPossible)
      IfPossible(Z3.takeModel(L->Id));
    pop(*L);
    Spent = Z3.steps(L->Id);
    return Result;
  }

  /// Drops each wish that conflicts with earlier ones that are kept. An
  /// unsatisfiable core need not be minimal, so its last wish is to blame only
  /// if those before that can all be granted.
  std::optional<ModelId> grant(const Lane &L, llvm::ArrayRef<Term> Wishes) {
    auto Kept = llvm::to_vector(llvm::seq<unsigned>(Wishes.size()));
    for (const unsigned Number : Kept)
      Z3.addAssumption(L.Id, Number, Wishes[Number]);
    size_t Granted = 0;
    size_t Tried = Kept.size();
    while (Z3.steps(L.Id) < uint64_t{Spent} + MaxSearchSteps) {
      const auto Assumed = llvm::ArrayRef(Kept).take_front(Tried);
      const Satisfiable Result = Z3.check(L.Id, Assumed);
      if (Result == Satisfiable::Yes && Tried == Kept.size())
        return Z3.takeModel(L.Id);
      if (Result == Satisfiable::Unknown)
        break;
      if (Result == Satisfiable::No) {
        const size_t Needed = Z3.coreLength(L.Id, Assumed);
        if (Needed == 0)
          break;
        Tried = Needed - 1;
      }
      if (Result == Satisfiable::Yes || Tried == Granted) {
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
    if (const std::optional<ModelId> Model = grant(*L, Wishes)) {
      Found = std::make_unique<Valuation>(
          [this, Chosen = *Model](Term A) { return Z3.evaluate(Chosen, A); });
      justify(*Found, Context, Condition, L->Facts);
    }
    pop(*L);
    return Found;
  }

  void push(Lane &L, Term Context, llvm::function_ref<void()> Add) {
    size_t Known = L.Facts.all().size();
    L.Scopes.emplace_back(Context, L.Facts.mark());
    Z3.push(L.Id);
    Add();
    for (Term Fact : L.Facts.all().drop_front(Known))
      Z3.add(L.Id, Fact);
  }

  void pop(Lane &L) {
    L.Facts.rollBack(L.Scopes.pop_back_val().second);
    Z3.pop(L.Id);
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
          Z3.add(L.Id, Condition);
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
  Z3Session Z3;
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

std::string Solver::version() { return Z3Session::version(); }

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

llvm::ArrayRef<int64_t> Solver::skolemsIn(Term Whole) {
  const auto [It, IsNew] = Skolems.try_emplace(Whole);
  if (IsNew)
    walk(Whole, [&](Term A) {
      if (A->is(role::Skolem))
        It->second.push_back(A->Number);
      return A->Mentions != 0;
    });
  return It->second;
}

/// Numbers in order the Skolem constants that only the condition mentions. Each
/// launch picks list elements of its own, and then asks the same of them.
Term Solver::withPlainSkolems(Term Context, Term Condition) {
  llvm::DenseSet<int64_t> Bound(llvm::from_range, skolemsIn(Context));
  for (auto [Symbol, Fact] : llvm::make_second_range(Definitions))
    for (Term Each : {Symbol, Fact})
      Bound.insert_range(skolemsIn(Each));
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
  if (Condition->Mentions != 0 && !GaveUp)
    Condition = withPlainSkolems(Context, Condition);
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
  Satisfiable Result = Z3->decide(IsRough, Context, Condition);
  if (Observer)
    Observer(Context, Condition,
             Result == Satisfiable::Yes  ? "possible"
             : Result == Satisfiable::No ? "impossible"
                                         : "too hard");
  if (Result == Satisfiable::Unknown) {
    TooHard.insert({Context, Condition});
    GaveUp = true;
    return true;
  }
  if (Result == Satisfiable::Yes)
    Answers[{Context, T.True}] = true;
  else
    Refutations[Condition].Context = Context;
  return Answers[{Context, Condition}] = Result == Satisfiable::Yes;
}

} // namespace samedev::analysis
