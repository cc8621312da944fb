#include "tool/script/Value.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace samedev::script {

/// Begins the key of a number or a constant, which no string's does.
static constexpr StringLiteral NumberKey = "\2";

Value Value::boolean(std::optional<bool> Truth) {
  return Truth ? Value{.Is = Kind::Bool, .Number = *Truth ? 1 : 0} : Value();
}

Value Value::integer(int64_t Number) {
  return {.Is = Kind::Integer, .Number = Number};
}

Value Value::text(Text Chars, Kind Is) {
  if (Chars.bytes() == Hole)
    return {};
  return {.Is = Is, .Chars = std::make_shared<const Text>(std::move(Chars))};
}

bool Value::isWholeList() const {
  return is(Kind::List) && !IsGuess &&
         none_of(Parts->Items,
                 [](const Value &Item) { return Item.IsOptional; });
}

Value Value::guessed(bool If) const {
  Value Result = *this;
  Result.IsGuess |= If;
  return Result;
}

Text Value::str() const {
  if (isText() || is(Kind::Float))
    return *Chars;
  if (is(Kind::Integer))
    return Text(itostr(Number));
  if (is(Kind::Bool))
    return Text(Number != 0 ? "True" : "False");
  return Text(is(Kind::None) ? "None" : Hole);
}

std::optional<bool> Value::truth() const {
  if (IsGuess || is(Kind::Unknown) || is(Kind::External) || is(Kind::Float))
    return std::nullopt;
  if (isNumber() || is(Kind::None))
    return Number != 0;
  if (is(Kind::String))
    return !bytes().empty();
  if (is(Kind::Dict))
    return !Parts->Fields.empty();
  if (!is(Kind::List))
    return true;
  if (any_of(Parts->Items, [](const Value &Item) { return !Item.IsOptional; }))
    return true;
  return Parts->Items.empty() ? std::optional(false) : std::nullopt;
}

std::optional<bool> Value::equals(const Value &Other) const {
  for (const Value *Each : {this, &Other})
    if (Each->IsGuess || Each->is(Kind::Unknown) || Each->is(Kind::External) ||
        Each->is(Kind::Float))
      return std::nullopt;
  if (isNumber() && Other.isNumber())
    return Number == Other.Number;
  if (Is != Other.Is || is(Kind::None))
    return Is == Other.Is;
  if (isWholeText() && Other.isWholeText())
    return bytes() == Other.bytes();
  return Parts && Parts == Other.Parts ? std::optional(true) : std::nullopt;
}

std::optional<std::string> Value::key() const {
  if (isNumber())
    return NumberKey.str() + itostr(Number);
  // Such as `torch.float32`.
  if (is(Kind::External) && bytes().starts_with("torch."))
    return NumberKey.str() + bytes().str();
  return isWholeText() ? std::optional(bytes().str()) : std::nullopt;
}

Value Value::ofKey(StringRef Key) {
  if (!Key.consume_front(NumberKey))
    return text(Key);
  int64_t Number = 0;
  return Key.getAsInteger(10, Number) ? text(Key, Kind::External)
                                      : integer(Number);
}

Value Arguments::get(size_t Position, StringRef Name,
                     const Value &Default) const {
  if (Position < Positional.size())
    return Positional[Position];
  if (const auto It = Keywords.find(Name.str()); It != Keywords.end())
    return It->second;
  return IsOpen ? Value() : Default;
}

} // namespace samedev::script
