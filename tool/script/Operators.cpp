// Python's numbers, binary operators and comparisons.

#include "tool/script/Library.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;

namespace samedev::script {

Value parseNumber(StringRef Spelling) {
  const std::string Digits = join(split(Spelling.trim(), '_'), "");
  if (int64_t Number = 0; !StringRef(Digits).getAsInteger(0, Number))
    return Value::integer(Number);
  double Real = 0;
  return StringRef(Digits).getAsDouble(Real) ? Value()
                                             : Value::text(Digits, Kind::Float);
}

static std::optional<int64_t> power(int64_t Base, int64_t Exponent) {
  if (Exponent < 0 || Exponent > 63)
    return std::nullopt;
  std::optional<int64_t> Result = 1;
  for (; Exponent != 0 && Result; --Exponent)
    Result = checkedMul(*Result, Base);
  return Result;
}

static std::optional<int64_t> calculate(StringRef Operator, int64_t A,
                                        int64_t B) {
  if (Operator == "+")
    return checkedAdd(A, B);
  if (Operator == "-")
    return checkedSub(A, B);
  if (Operator == "*")
    return checkedMul(A, B);
  if (Operator == "**")
    return power(A, B);
  if (Operator == "|" || Operator == "&")
    return Operator == "|" ? A | B : A & B;
  if (const std::optional<int64_t> Factor = power(2, B);
      Factor && (Operator == "<<" || Operator == ">>"))
    return calculate(Operator == "<<" ? "*" : "//", A, *Factor);
  if (A >= 0 && B > 0 && (Operator == "//" || Operator == "%"))
    return Operator == "%" ? A % B : A / B;
  return std::nullopt;
}

/// Unknown for other operands and operators.
static Value calculateReal(StringRef Operator, const Value &Left,
                           const Value &Right) {
  double A = 0;
  double B = 0;
  if (Left.isText() || Right.isText() || Left.str().bytes().getAsDouble(A) ||
      Right.str().bytes().getAsDouble(B))
    return {};
  const double Result = StringSwitch<double>(Operator)
                            .Case("+", A + B)
                            .Case("-", A - B)
                            .Case("*", A * B)
                            .Case("/", B == 0 ? NAN : A / B)
                            .Case("**", std::pow(A, B))
                            .Default(NAN);
  return std::isfinite(Result)
             ? Value::text(formatv("{0:e16}", Result).str(), Kind::Float)
             : Value();
}

static Value operate(Evaluator &E, StringRef Operator, const Value &Left,
                     const Value &Right) {
  if (Left.isNumber() && Right.isNumber() && Operator != "/") {
    const auto Result = calculate(Operator, Left.Number, Right.Number);
    return Result ? Value::integer(*Result) : Value();
  }
  const auto Has = [&](Kind Is) { return Left.is(Is) || Right.is(Is); };
  if (Operator == "/" && Has(Kind::Path))
    return joinPaths(E.Objects, {Left, Right}, Kind::Path);
  if (Operator == "%" && Left.is(Kind::String))
    return formatPercent(E, Left, Right);
  if (Operator == "+" && Has(Kind::String))
    return makeText(E.Objects, Left.str() += Right.str());
  if ((Operator == "+" || Operator == "|") &&
      (Has(Kind::List) || Has(Kind::Dict))) {
    const Value Both =
        E.Objects.make(Has(Kind::List) ? Kind::List : Kind::Dict);
    update(E, Both, Left);
    return update(E, Both, Right);
  }
  if (Operator == "-" && Left.is(Kind::List)) {
    std::vector<Value> Kept;
    for (Value Item : E.elements(Left)) {
      const std::optional<bool> IsTaken = compare("in", Item, Right);
      Item.IsOptional |= !IsTaken;
      if (IsTaken != true)
        Kept.push_back(std::move(Item));
    }
    return E.Objects.list(std::move(Kept));
  }
  return calculateReal(Operator, Left, Right);
}

Value applyOperator(Evaluator &E, StringRef Operator, const Value &Left,
                    const Value &Right) {
  return operate(E, Operator, Left, Right)
      .guessed(Left.IsGuess || Right.IsGuess);
}

static std::optional<bool> isIn(const Value &Part, const Value &Whole) {
  if (Part.IsGuess || Whole.IsGuess)
    return std::nullopt;
  if (Whole.is(Kind::String) && Part.isWholeText()) {
    const bool IsFound = Whole.bytes().contains(Part.bytes());
    return IsFound || Whole.isWholeText() ? std::optional(IsFound)
                                          : std::nullopt;
  }
  if (const auto Key = Part.key(); Key && Whole.is(Kind::Dict)) {
    const FieldMap &Entries = Whole.Parts->Fields;
    const auto It = Entries.find(Entries.contains(*Key) ? *Key : Hole.str());
    if (It == Entries.end())
      return false;
    return It->second.IsOptional ? std::nullopt : std::optional(true);
  }
  if (!Whole.is(Kind::List))
    return std::nullopt;
  std::optional<bool> IsFound = false;
  for (const Value &Item : Whole.Parts->Items) {
    const std::optional<bool> IsIt = Item.equals(Part);
    if (IsIt == true && !Item.IsOptional)
      return true;
    if (IsIt != false)
      IsFound.reset();
  }
  return IsFound;
}

std::optional<bool> compare(StringRef Operator, const Value &Left,
                            const Value &Right) {
  if (Operator == "==" || Operator == "is")
    return Left.equals(Right);
  if (Operator == "!=" || Operator == "is not")
    return negate(Left.equals(Right));
  if (Operator == "in")
    return isIn(Left, Right);
  if (Operator == "not in")
    return negate(isIn(Left, Right));
  if (!Left.isNumber() || !Right.isNumber() || Left.IsGuess || Right.IsGuess)
    return std::nullopt;
  if (Left.Number == Right.Number)
    return Operator.ends_with("=");
  return Operator.starts_with("<") == (Left.Number < Right.Number);
}

} // namespace samedev::script
