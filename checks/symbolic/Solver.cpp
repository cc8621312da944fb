#include "checks/symbolic/Solver.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include <unordered_map>
#include <z3++.h>

namespace samedev::analysis {

using enum TermKind;

/// Z3's own count of steps, so the limits are the same on every machine: for
/// all of an op's questions, and for one. docs/internals/analysis.md states
/// these budgets.
static constexpr unsigned MaxSolverSteps = 20'000'000;
static constexpr unsigned MaxQuestionSteps = 10'000'000;

/// How many terms all of an op's questions together may hand to Z3.
static constexpr size_t MaxEffort = 1'000'000;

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
      // Different texts are different numbers, far from those a program uses.
      return C.int_val(INT64_MIN + A->Id);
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

  z3::check_result check(bool IsRough, Term Context, Term Condition) {
    std::optional<Lane> &L = IsRough ? Rough : Exact;
    if (!L)
      L.emplace(S, C);
    if (Context != L->Asserted)
      enter(*L, Context);
    push(*L, nullptr, [&] {
      L->Facts.add(Condition);
      L->Facts.close();
    });
    z3::check_result Result = L->Z3.check();
    // With facts left out, "possible" could be a false alarm.
    if (Result == z3::sat && L->Facts.isFull())
      Result = z3::unknown;
    pop(*L);
    Spent = stepsOf(L->Z3);
    return Result;
  }

  /// For when what is known of symbols has changed.
  void forget() {
    for (std::optional<Lane> *L : {&Exact, &Rough})
      while (*L && !(*L)->Scopes.empty()) {
        pop(**L);
        (*L)->Asserted = nullptr;
      }
  }

  unsigned Spent = 0;
  /// By context, how many questions in a row were answered with "possible".
  llvm::DenseMap<Term, unsigned> InVain;

private:
  /// The two kinds of question have different contexts, so each has a solver.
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

  static unsigned stepsOf(const z3::solver &Z3) {
    z3::stats Statistics = Z3.statistics();
    for (unsigned I = Statistics.size(); I-- != 0;)
      if (Statistics.key(I) == "rlimit count")
        return Statistics.is_uint(I) ? Statistics.uint_value(I) : UINT_MAX;
    return 0;
  }

  /// A path's condition is that of the path before it, and one more.
  static Term before(Term Context) {
    return Context->is(And) ? Context->operand(0) : nullptr;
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
    Term Shared = L.Asserted;
    while (Shared && !Parts.contains(Shared))
      Shared = before(Shared);
    if (Shared)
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
};

std::string Solver::version() { return Z3_get_full_version(); }

Solver::Solver(Terms &T) : T(T) {}
Solver::~Solver() = default;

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

/// A condition that the context implies, made of its relevant parts.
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
  if (GaveUp)
    return true;
  if (!Answers.lookup_or({Context, T.True}, true))
    return false;
  if (!Z3)
    Z3 = std::make_unique<Backend>(*this);
  z3::check_result Result = Z3->check(IsRough, Context, Condition);
  if (Observer)
    Observer(Context, Condition,
             Result == z3::sat     ? "possible"
             : Result == z3::unsat ? "impossible"
                                   : "too hard");
  GaveUp |=
      Result == z3::unknown || Z3->Spent > MaxSolverSteps || Effort > MaxEffort;
  if (Result == z3::sat)
    Answers[{Context, T.True}] = true;
  return Answers[{Context, Condition}] = Result != z3::unsat;
}

} // namespace samedev::analysis
