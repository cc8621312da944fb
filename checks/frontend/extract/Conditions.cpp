// Clang evaluates a condition only as it lexes it, and with the macros as they
// are. So conditions are expanded here once, and evaluated for each choice.

#include "checks/frontend/extract/Conditions.h"
#include "checks/frontend/extract/StandIns.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace clang;

namespace samedev::extract {

static constexpr size_t MaxTerms = 4096;
static constexpr unsigned MaxChoices = 20000;

namespace {

/// Nothing stands for a value that is not known.
using Number = std::optional<int64_t>;

/// An operator, a number, an open macro's value (`identifier`), or whether one
/// is defined (`hash`).
struct Term {
  tok::TokenKind Kind;
  Number Value = {};
  StringRef Macro = {};
};

} // namespace

static Number truth(Number A) { return A ? Number(*A != 0) : A; }

static Number apply(tok::TokenKind Operator, Number Left, Number Right) {
  if (Operator == tok::pipepipe && (truth(Left) == 1 || truth(Right) == 1))
    return 1;
  if (Operator == tok::ampamp && (Left == 0 || Right == 0))
    return 0;
  if (!Left || !Right)
    return std::nullopt;
  const int64_t A = *Left;
  const int64_t B = *Right;
  switch (Operator) {
  case tok::pipepipe:
    return 0;
  case tok::ampamp:
    return 1;
  case tok::equalequal:
    return A == B;
  case tok::exclaimequal:
    return A != B;
  case tok::less:
    return A < B;
  case tok::lessequal:
    return A <= B;
  case tok::greater:
    return A > B;
  case tok::greaterequal:
    return A >= B;
  case tok::amp:
    return A & B;
  case tok::pipe:
    return A | B;
  case tok::plus:
    return llvm::checkedAdd(A, B);
  case tok::minus:
    return llvm::checkedSub(A, B);
  case tok::star:
    return llvm::checkedMul(A, B);
  case tok::slash:
    return B > 0 ? Number(A / B) : std::nullopt;
  case tok::percent:
    return B > 0 ? Number(A % B) : std::nullopt;
  default:
    return std::nullopt;
  }
}

namespace {

class Evaluator {
public:
  Evaluator(ArrayRef<Term> Terms, const Definitions &Chosen)
      : Rest(Terms), Chosen(Chosen) {}

  Number run() {
    const Number Result = binary(prec::Comma);
    return Rest.empty() ? truth(Result) : std::nullopt;
  }

private:
  Number binary(prec::Level Above) {
    Number Left = unary();
    while (!Rest.empty()) {
      const tok::TokenKind Operator = Rest.front().Kind;
      const prec::Level Level = getBinOpPrecedence(
          Operator, /*GreaterThanIsOperator=*/true, /*CPlusPlus11=*/true);
      if (Level <= Above)
        break;
      Rest.consume_front();
      Left = apply(Operator, Left, binary(Level));
    }
    return Left;
  }

  Number unary() {
    if (Rest.empty())
      return std::nullopt;
    const Term &Next = Rest.consume_front();
    switch (Next.Kind) {
    case tok::identifier:
      return Chosen.contains(Next.Macro) ? Chosen.at(Next.Macro) : 0;
    case tok::hash:
      return Chosen.contains(Next.Macro);
    case tok::exclaim:
      return apply(tok::equalequal, 0, unary());
    case tok::plus:
    case tok::minus:
      return apply(Next.Kind, 0, unary());
    case tok::l_paren: {
      const Number Inner = binary(prec::Comma);
      return !Rest.empty() && Rest.consume_front().Kind == tok::r_paren
                 ? Inner
                 : std::nullopt;
    }
    default:
      return Next.Value;
    }
  }

  ArrayRef<Term> Rest;
  const Definitions &Chosen;
};

class Search {
public:
  Search(Preprocessor &PP, llvm::function_ref<bool(StringRef)> IsOpen)
      : PP(PP), IsOpen(IsOpen) {
    Values.insert(1);
  }

  void require(const Requirement &Wanted) {
    const tok::PPKeywordKind Kind = Wanted.Directive->directive();
    const ArrayRef<Token> Operands = Wanted.Directive->operands();
    const bool IsNegated = Kind == tok::pp_ifndef || Kind == tok::pp_elifndef;
    Conditions.push_back({{}, Wanted.Holds != IsNegated});
    if (Kind == tok::pp_if || Kind == tok::pp_elif)
      expand(Operands);
    else if (!Operands.empty())
      addTest(Operands.front());
  }

  Definitions run() {
    for (size_t Count = 1; Count <= Open.size(); ++Count)
      if (choose(Open.getArrayRef(), Count))
        return Chosen;
    // A search that was cut short has ruled out nothing.
    if (Choices >= MaxChoices)
      for (const StringRef Name : Open)
        Chosen[Name] = 1;
    return Chosen;
  }

private:
  struct Condition {
    std::vector<Term> Terms;
    bool Holds;
  };

  void add(Term Next) { Conditions.back().Terms.push_back(Next); }

  const MacroInfo *lookUp(const Token &Name) {
    const MacroDefinition Macro =
        PP.getMacroDefinition(Name.getIdentifierInfo());
    PP.getPPCallbacks()->Defined(Name, Macro, Name.getLocation());
    return Macro.getMacroInfo();
  }

  void addUndefined(tok::TokenKind Kind, StringRef Name) {
    if (!IsOpen(Name))
      return add({tok::numeric_constant, 0});
    Open.insert(Name);
    add({Kind, {}, Name});
  }

  void addTest(const Token &Name) {
    if (Name.isNot(tok::identifier))
      add({tok::numeric_constant});
    else if (lookUp(Name))
      add({tok::numeric_constant, 1});
    else
      addUndefined(tok::hash, nameOf(Name));
  }

  void addNumber(const Token &Literal) {
    int32_t Value = 0;
    if (StringRef(PP.getSpelling(Literal)).rtrim("uUlL").getAsInteger(0, Value))
      return add({tok::numeric_constant});
    add({tok::numeric_constant, Value});
    Values.insert(Value);
    Values.insert(int64_t{Value} + 1);
  }

  static void skipArguments(ArrayRef<Token> &Rest) {
    int Depth = 0;
    do {
      const Token &Next = Rest.consume_front();
      Depth += static_cast<int>(Next.is(tok::l_paren)) -
               static_cast<int>(Next.is(tok::r_paren));
    } while (Depth > 0 && !Rest.empty());
  }

  void expandName(const Token &Name, ArrayRef<Token> &Rest) {
    const bool IsCall = !Rest.empty() && Rest.front().is(tok::l_paren);
    if (nameOf(Name) == "defined" && Rest.size() >= (IsCall ? 3 : 1)) {
      addTest(Rest[IsCall ? 1 : 0]);
      Rest = Rest.drop_front(IsCall ? 3 : 1);
    } else if (IsCall) {
      skipArguments(Rest);
      add({tok::numeric_constant});
    } else if (const MacroInfo *Macro = lookUp(Name); !Macro) {
      addUndefined(tok::identifier, nameOf(Name));
    } else if (Guessed.contains(nameOf(Name))) {
      Open.insert(nameOf(Name));
      add({tok::identifier, {}, nameOf(Name)});
    } else if (Macro->isBuiltinMacro() || !Expanding.insert(Macro).second) {
      add({tok::numeric_constant});
    } else {
      expand(Macro->tokens());
      Expanding.erase(Macro);
    }
  }

  void expand(ArrayRef<Token> Rest) {
    while (!Rest.empty() && Conditions.back().Terms.size() < MaxTerms) {
      const Token &Next = Rest.consume_front();
      if (Next.is(tok::identifier))
        expandName(Next, Rest);
      else if (Next.is(tok::numeric_constant))
        addNumber(Next);
      else if (Next.isOneOf(tok::kw_true, tok::kw_false))
        add({tok::numeric_constant, Next.is(tok::kw_true)});
      else
        add({Next.getKind()});
    }
  }

  /// Adds `Count` of the names to `Chosen`, if that can meet the conditions.
  bool choose(ArrayRef<StringRef> Names, size_t Count) {
    if (Count == 0) {
      ++Choices;
      return llvm::none_of(Conditions, [&](const Condition &Each) {
        return Evaluator(Each.Terms, Chosen).run() == Number(!Each.Holds);
      });
    }
    while (Names.size() >= Count && Choices < MaxChoices) {
      const StringRef Name = Names.consume_front();
      for (const int64_t Value : Values) {
        Chosen[Name] = Value;
        if (choose(Names, Count - 1))
          return true;
        if (!isEvaluated(Name))
          break;
      }
      Chosen.erase(Name);
    }
    return false;
  }

  bool isEvaluated(StringRef Name) const {
    return llvm::any_of(Conditions, [&](const Condition &Each) {
      return llvm::any_of(Each.Terms, [&](const Term &Part) {
        return Part.Kind == tok::identifier && Part.Macro == Name;
      });
    });
  }

  Preprocessor &PP;
  llvm::function_ref<bool(StringRef)> IsOpen;
  const llvm::StringSet<> Guessed = findStandIns(PP);
  std::vector<Condition> Conditions;
  llvm::SmallPtrSet<const MacroInfo *, 8> Expanding;
  llvm::SetVector<StringRef> Open;
  /// Those worth trying: one, and those at and just above each number.
  llvm::SetVector<int64_t> Values;
  Definitions Chosen;
  unsigned Choices = 0;
};

} // namespace

Definitions findDefinitions(Preprocessor &PP,
                            ArrayRef<Requirement> Requirements,
                            llvm::function_ref<bool(StringRef)> IsOpen) {
  Search Ways(PP, IsOpen);
  for (const Requirement &Each : Requirements)
    Ways.require(Each);
  return Ways.run();
}

} // namespace samedev::extract
