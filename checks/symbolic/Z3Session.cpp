#include "checks/symbolic/Z3Session.h"
#include "checks/symbolic/Valuation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <z3++.h>

namespace samedev::analysis {

using enum TermKind;

/// Whether Z3 gets the term's parts. Of any other, it only gets the `Id`.
static bool isTranslatedInParts(Term A) {
  return llvm::is_contained(
      {Truth, Not, And, Or, Equal, Less, Ite, Number, Scaled, Sum, Symbol},
      A->Kind);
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
    if (A->is(Text))
      return C.int_val(numberOfText(A));
    if (!isTranslatedInParts(A))
      return C.constant(C.int_symbol(static_cast<int>(A->Id)),
                        A->isCondition() ? C.bool_sort() : C.int_sort());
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
    default:
      llvm_unreachable("it has no parts for Z3");
    }
  }

  z3::context &C;
  std::unordered_map<Term, z3::expr> Translated;
};

} // namespace

struct Z3Session::State {
  z3::solver &operator[](SolverId Id) {
    return Solvers[static_cast<size_t>(Id)];
  }
  z3::expr assumption(unsigned Number) {
    return C.bool_const(("assumption " + llvm::utostr(Number)).c_str());
  }

  z3::context C;
  Translator ToZ3{C};
  std::vector<z3::solver> Solvers;
  std::vector<z3::model> Models;
};

enum class Z3Session::Command : uint8_t {
  AddSolver,
  Push,
  Pop,
  Add,
  AddAssumption,
  Check,
  CoreLength,
  TakeModel,
  Evaluate,
  Steps,
};

Z3Session::Z3Session(AnswerCache *Cache)
    : Cache(Cache), History(llvm::xxh3_64bits(version())) {}
Z3Session::~Z3Session() = default;

std::string Z3Session::version() { return Z3_get_full_version(); }

template <typename T> static uint64_t hashAll(llvm::ArrayRef<T> Words) {
  return llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(Words.data()),
                            Words.size() * sizeof(T)});
}

uint64_t Z3Session::hash(Term A) {
  if (const auto It = Hashes.find(A); It != Hashes.end())
    return It->second;
  llvm::SmallVector<uint64_t, 8> Words = {static_cast<uint64_t>(A->Kind)};
  if (isTranslatedInParts(A)) {
    llvm::append_values(Words, A->Number, llvm::xxh3_64bits(A->From->Name),
                        llvm::xxh3_64bits(A->Name));
    for (Term Operand : A->Operands)
      Words.push_back(hash(Operand));
  } else {
    Words.push_back(A->Id);
  }
  return Hashes[A] = hashAll<uint64_t>(Words);
}

template <typename... Ts> void Z3Session::note(Command Kind, Ts... Arguments) {
  History = hashAll<uint64_t>({History, static_cast<uint64_t>(Kind),
                               static_cast<uint64_t>(Arguments)...});
}

void Z3Session::tell(llvm::unique_function<void(State &)> Work) {
  if (Live)
    Work(*Live);
  else
    Deferred.push_back(std::move(Work));
}

int64_t Z3Session::ask(llvm::unique_function<int64_t(State &)> Question) {
  std::optional<int64_t> Value =
      Cache && !Live ? Cache->Earlier.find(History) : std::nullopt;
  if (Value) {
    Deferred.emplace_back(
        [Question = std::move(Question)](State &Z3) mutable { Question(Z3); });
  } else {
    if (!Live)
      Live = std::make_unique<State>();
    for (auto &Work : std::exchange(Deferred, {}))
      Work(*Live);
    Value = Question(*Live);
  }
  if (Cache) {
    Cache->Used.push_back({History, *Value});
    Cache->Misses += Live ? 1 : 0;
  }
  return *Value;
}

Z3Session::SolverId Z3Session::addSolver(unsigned MaxSteps) {
  note(Command::AddSolver, MaxSteps);
  tell([=](State &Z3) {
    z3::params Settings(Z3.C);
    Settings.set("rlimit", MaxSteps);
    // The older simplex solver is about three times faster on these formulas.
    Settings.set("arith.solver", 2U);
    Z3.Solvers.emplace_back(Z3.C, z3::solver::simple()).set(Settings);
  });
  return SolverId(Solvers++);
}

void Z3Session::push(SolverId Solver) {
  note(Command::Push, Solver);
  tell([=](State &Z3) { Z3[Solver].push(); });
}

void Z3Session::pop(SolverId Solver) {
  note(Command::Pop, Solver);
  tell([=](State &Z3) { Z3[Solver].pop(); });
}

void Z3Session::add(SolverId Solver, Term Fact) {
  note(Command::Add, Solver, hash(Fact));
  tell([=](State &Z3) { Z3[Solver].add(Z3.ToZ3.translate(Fact)); });
}

void Z3Session::addAssumption(SolverId Solver, unsigned Number, Term Fact) {
  note(Command::AddAssumption, Solver, Number, hash(Fact));
  tell([=](State &Z3) {
    const z3::expr Assumed = Z3.assumption(Number);
    Z3[Solver].add(z3::implies(Assumed, Z3.ToZ3.translate(Fact)));
  });
}

Satisfiable Z3Session::check(SolverId Solver,
                             llvm::ArrayRef<unsigned> Assumed) {
  note(Command::Check, Solver, hashAll(Assumed));
  return Satisfiable(ask([=, Numbers = Assumed.vec()](State &Z3) {
    z3::expr_vector Assumptions(Z3.C);
    for (const unsigned Number : Numbers)
      Assumptions.push_back(Z3.assumption(Number));
    const z3::check_result Result = Z3[Solver].check(Assumptions);
    return static_cast<int64_t>(Result == z3::sat     ? Satisfiable::Yes
                                : Result == z3::unsat ? Satisfiable::No
                                                      : Satisfiable::Unknown);
  }));
}

size_t Z3Session::coreLength(SolverId Solver,
                             llvm::ArrayRef<unsigned> Assumed) {
  note(Command::CoreLength, Solver, hashAll(Assumed));
  return ask([=, Numbers = Assumed.vec()](State &Z3) {
    llvm::SmallDenseSet<unsigned> Core;
    for (const z3::expr &Each : Z3[Solver].unsat_core())
      Core.insert(Each.id());
    int64_t Length = std::ssize(Numbers);
    while (Length != 0 &&
           !Core.contains(Z3.assumption(Numbers[Length - 1]).id()))
      --Length;
    return Length;
  });
}

Z3Session::ModelId Z3Session::takeModel(SolverId Solver) {
  note(Command::TakeModel, Solver);
  tell([=](State &Z3) { Z3.Models.push_back(Z3[Solver].get_model()); });
  return ModelId(Models++);
}

int64_t Z3Session::evaluate(ModelId Model, Term A) {
  note(Command::Evaluate, Model, hash(A));
  return ask([=](State &Z3) {
    const z3::expr Value = Z3.Models[static_cast<size_t>(Model)].eval(
        Z3.ToZ3.translate(A), /*model_completion=*/true);
    int64_t Result = Value.is_true();
    Value.is_numeral_i64(Result);
    return Result;
  });
}

unsigned Z3Session::steps(SolverId Solver) {
  note(Command::Steps, Solver);
  return ask([=](State &Z3) -> int64_t {
    const z3::stats Statistics = Z3[Solver].statistics();
    for (unsigned I = Statistics.size(); I-- != 0;)
      if (Statistics.key(I) == "rlimit count")
        return Statistics.is_uint(I) ? Statistics.uint_value(I) : UINT_MAX;
    return 0;
  });
}

} // namespace samedev::analysis
