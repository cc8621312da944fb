#include "checks/symbolic/Solver.h"
#include "checks/analysis/domain/Tensors.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include <unordered_map>
#include <z3++.h>

namespace samedev::analysis {

using enum TermKind;

/// Z3's own count of steps, so the limits are the same on every machine: for
/// all of an op's questions, and for one. docs/analysis.md states these
/// budgets.
static constexpr unsigned MaxSolverSteps = 20'000'000;
static constexpr unsigned MaxQuestionSteps = 10'000'000;
/// How many facts in a chain may each be instantiated for the one before.
static constexpr unsigned MaxInstantiationDepth = 8;
static constexpr size_t MaxInstances = 5000;

/// How many terms all of an op's questions together may hand to Z3.
static constexpr size_t MaxEffort = 1'000'000;

static Term headOf(Terms &T, Term Symbol) {
  return T.symbol(Symbol->From, Symbol->Name, {}, Symbol->Number);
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
    std::string Name = std::to_string(static_cast<int>(A->From)) + ' ' +
                       std::to_string(A->Number) + ' ' + A->Name.str();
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

/// Gathers the facts that bear on one question.
class Solver::Instantiation {
public:
  explicit Instantiation(Solver &S) : S(S), T(S.T) {}

  /// How far each of the lists has come.
  struct Mark {
    size_t Facts = 0;
    size_t Scanned = 0;
    size_t Seen = 0;
    size_t Triggers = 0;
    size_t MatchedTriggers = 0;
    size_t Indexed = 0;
    size_t MatchedIndices = 0;
    size_t Tried = 0;
  };

  Mark mark() const {
    return {Facts.size(),    Scanned,        Seen.size(),    Triggers.size(),
            MatchedTriggers, Indexed.size(), MatchedIndices, Tried.size()};
  }

  void rollBack(const Mark &M) {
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

  llvm::ArrayRef<Term> all() const { return Facts.getArrayRef(); }
  void add(Term Fact) { Facts.insert(Fact); }

  /// Adds the facts that those so far call for.
  void close() {
    for (unsigned Depth = 0;
         Depth != MaxInstantiationDepth &&
         (Depth == 0 || Scanned != Facts.size()) && Scanned < MaxInstances;
         ++Depth) {
      for (size_t End = Facts.size(); Scanned != End; ++Scanned)
        scan(Facts[Scanned]);
      match();
    }
  }

  /// Adds what is known of the formula's own symbols.
  void scan(Term Formula) {
    walk(Formula, [&](Term A) {
      if (!Seen.insert(A))
        return false;
      ++S.Effort;
      if (A->is(ForAll))
        findTriggers(A, A->operand(1), /*Depth=*/3);
      if (!A->is(Symbol))
        return !A->is(ForAll) && (A->IsScalar || A->is(Ite));
      if (Term Range = rangeOf(A); Range != T.True)
        Facts.insert(Range);
      if (Term Fact = Facts.size() < MaxInstances ? definitionOf(A) : nullptr)
        Facts.insert(T.implies(T.toCondition(A), Fact));
      if (A->is(Role::Device))
        addIndices(A);
      return true;
    });
  }

private:
  /// A symbol in a quantifier's body, whose operand is `Sign * var + Offset`.
  struct Trigger {
    Term Quantifier;
    Term Pattern;
    int64_t Sign;
    Term Offset;
  };

  /// The symbol with one operand blanked out.
  Term patternOf(Term Symbol, size_t Blank) {
    llvm::SmallVector<Term> Operands(Symbol->Operands);
    Operands[Blank] = T.Absent;
    return T.symbol(Symbol->From, Symbol->Name, Operands, Symbol->Number);
  }

  /// What follows where the symbol is not zero, or null.
  Term definitionOf(Term Symbol) {
    if (!Symbol->is(Role::Unknown) && !Symbol->is(Role::Invariant))
      return nullptr;
    // An iteration before an iteration before this one adds nothing but size.
    unsigned Skolems = 0;
    walk(Symbol, [&](Term A) {
      Skolems += A->is(Role::Skolem) && A->Number == Symbol->Number ? 1 : 0;
      return true;
    });
    if (Skolems > 1)
      return nullptr;
    auto [Formal, Fact] = S.Definitions.lookup(headOf(T, Symbol));
    if (!Formal || Formal == Symbol)
      return Fact;
    return T.substitute(Fact, Formal->Operands, Symbol->Operands);
  }

  Term rangeOf(Term Symbol) {
    auto AtLeast = [&](int64_t Bound) {
      // Not `less`, which takes these very bounds for granted.
      return T.mkNot(T.make(Less, {Symbol, T.number(Bound)}));
    };
    Term Exists = S.Count ? T.less(Symbol, S.Count) : T.True;
    switch (Symbol->From) {
    case Role::Ambient:
      return T.mkAnd(AtLeast(0), Exists);
    case Role::Counter:
    case Role::Size:
      return AtLeast(0);
    case Role::Device:
      return T.mkAnd(AtLeast(-1), Exists);
    case Role::Extent:
      return T.ite(T.toCondition(numel(T, Symbol->operand(0))), AtLeast(1),
                   AtLeast(0));
    case Role::Pure:
      // An index is often wrapped around this way.
      if (Symbol->Name != "%")
        return T.True;
      return T.implies(T.mkAnd(T.less(T.number(-1), Symbol->operand(0)),
                               T.less(T.number(0), Symbol->operand(1))),
                       T.within(Symbol, Symbol->operand(1)));
    case Role::Defined:
      return S.MayBeUndefined.contains(slotOf(T, Symbol->operand(0)))
                 ? T.True
                 : T.toCondition(Symbol);
    default:
      return T.True;
    }
  }

  void addIndices(Term Device) {
    walk(Device, [&](Term A) {
      if (A->is(Role::Element) || A->is(Role::Skolem))
        for (auto [Position, Index] : llvm::enumerate(A->Operands))
          if (Term Pattern = patternOf(A, Position);
              Indexed.insert({Pattern, Index}))
            Indices[Pattern].push_back(Indexed.size() - 1);
      return true;
    });
  }

  /// Only what a quantifier says of devices is worth instantiating.
  void findTriggers(Term Quantifier, Term Body, unsigned Depth) {
    Term Var = Quantifier->operand(0);
    auto AddTriggers = [&](Term A) {
      if (A->is(Role::Element) || A->is(Role::Skolem))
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
      if (A->is(Role::Device))
        walk(A, AddTriggers);
      // An inner loop's facts name the elements that an outer one ranges over.
      else if (Term Fact = Depth != 0 ? definitionOf(A) : nullptr)
        findTriggers(Quantifier, Fact, Depth - 1);
      return !A->is(Role::Device);
    });
  }

  void match() {
    for (auto [Number, Each] : llvm::enumerate(Triggers)) {
      auto It = Indices.find(Each.Pattern);
      if (It == Indices.end())
        continue;
      for (size_t Position : It->second) {
        if (Number < MatchedTriggers && Position < MatchedIndices)
          continue;
        Term Index = Indexed[Position].second;
        Term Value =
            T.sum(T.number(0), T.sum(Index, Each.Offset, -1), Each.Sign);
        if (Facts.size() < MaxInstances &&
            Tried.insert({Each.Quantifier, Value}))
          Facts.insert(
              T.implies(Each.Quantifier,
                        T.substitute(Each.Quantifier->operand(1),
                                     Each.Quantifier->operand(0), Value)));
      }
    }
    MatchedTriggers = Triggers.size();
    MatchedIndices = Indexed.size();
  }

  Solver &S;
  Terms &T;
  llvm::SetVector<Term> Facts;
  size_t Scanned = 0;
  llvm::SetVector<Term> Seen;
  llvm::SmallVector<Trigger> Triggers;
  /// The patterns and indices of the tensors whose device is asked about.
  llvm::SetVector<std::pair<Term, Term>> Indexed;
  /// By pattern, positions in that list.
  llvm::DenseMap<Term, llvm::SmallVector<size_t, 4>> Indices;
  /// How many of both have been matched with each other.
  size_t MatchedTriggers = 0;
  size_t MatchedIndices = 0;
  llvm::SetVector<std::pair<Term, Term>> Tried;
};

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
    if (Result == z3::sat && L->Facts.all().size() >= MaxInstances)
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
    Lane(Solver &S, z3::context &C) : Z3(C, z3::solver::simple()), Facts(S) {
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

bool Solver::isAboutDevices(Term Fact) {
  bool Found = false;
  walk(Fact, [&](Term A) {
    if (A->is(Role::Device) || A->is(Role::Ambient))
      Found = true;
    else if (A->is(Role::Invariant))
      Found |= Definitions.contains(headOf(T, A));
    return !Found && A->IsAboutDevices;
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

void Solver::allowUndefined(Term Tensor) {
  if (MayBeUndefined.insert(slotOf(T, Tensor)).second)
    forgetAnswers();
}

Term Solver::deviceCount() {
  if (!Count)
    forgetAnswers();
  return Count = T.symbol(Role::Size, "device count");
}

/// A condition that the context implies, made of its parts about devices.
Term Solver::aboutDevices(Term Context) {
  if (!Context->IsAboutDevices)
    return Context == T.False ? T.False : T.True;
  if (Term Known = Slices.lookup(Context))
    return Known;
  Term Slice = Context;
  if (Context->is(And))
    Slice = T.mkAnd(aboutDevices(Context->operand(0)),
                    aboutDevices(Context->operand(1)));
  else if (!isAboutDevices(Context))
    Slice = T.True;
  return Slices[Context] = Slice;
}

bool Solver::isPossibleForDevices(Term Context, Term Condition) {
  return ask(/*IsRough=*/true, aboutDevices(Context), Condition);
}

bool Solver::isPossible(Term Context, Term Condition) {
  // A rough question saves time only when it says no. Once faults are being
  // found at an event, it seldom does.
  constexpr unsigned MaxInVain = 2;
  bool IsWorthAsking = !Z3 || Z3->InVain.lookup(Context) < MaxInVain;
  if (Condition->IsAboutDevices && IsWorthAsking &&
      !isPossibleForDevices(Context, Condition))
    return false;
  bool IsNew = !Answers.contains({Context, Condition});
  bool IsPossible = ask(/*IsRough=*/false, Context, Condition);
  if (Z3 && IsNew && Condition->IsAboutDevices)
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
      if (A->is(Role::Skolem))
        Bound.insert(A->Number);
      return A->Mentions != 0 && Seen.insert(A).second;
    });
  llvm::DenseMap<Term, Term> Renamed;
  return T.rewrite(Condition, [&](Term A) -> Term {
    if (A->Mentions == 0)
      return A;
    if (!A->is(Role::Skolem) || !A->Operands.empty() ||
        Bound.contains(A->Number))
      return nullptr;
    std::string Name = "plain " + std::to_string(Renamed.size());
    return Renamed.try_emplace(A, T.symbol(Role::Skolem, Name)).first->second;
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
  GaveUp |=
      Result == z3::unknown || Z3->Spent > MaxSolverSteps || Effort > MaxEffort;
  if (Result == z3::sat)
    Answers[{Context, T.True}] = true;
  return Answers[{Context, Condition}] = Result != z3::unsat;
}

} // namespace samedev::analysis
