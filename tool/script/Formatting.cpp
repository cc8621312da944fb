// Python's string literals, and its three ways to format a string.

#include "tool/script/Library.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace samedev::script {

static constexpr size_t BytesPerStep = 64;

Value makeText(Heap &Objects, Text Chars, Kind Is) {
  if (!Objects.spend((Chars.bytes().size() / BytesPerStep) +
                     Chars.pieces().size()))
    return {};
  return Value::text(std::move(Chars), Is);
}

/// Takes what follows a backslash from `Rest`, and yields its meaning.
static std::string readEscape(StringRef &Rest) {
  constexpr StringLiteral Letters = "\\'\"abfnrtv";
  constexpr StringLiteral Meanings = "\\'\"\a\b\f\n\r\t\v";
  if (Rest.consume_front("\n") || Rest.consume_front("\r\n") || Rest.empty())
    return "";
  if (const size_t At = Letters.find(Rest.front()); At != StringRef::npos) {
    Rest = Rest.drop_front();
    return Meanings.substr(At, 1).str();
  }
  const bool IsHex = Rest.front() == 'x';
  const StringRef Digits =
      IsHex ? Rest.substr(1, 2) : Rest.take_front(3).take_while(isDigit);
  if (uint8_t Code = 0; !Digits.getAsInteger(IsHex ? 16 : 8, Code)) {
    Rest = Rest.drop_front(Digits.end() - Rest.begin());
    return std::string(1, static_cast<char>(Code));
  }
  return "\\";
}

Text decodeLiteral(const Text &Written, StringRef Prefix) {
  std::string Special = Prefix.contains_insensitive('r') ? "" : "\\";
  if (Prefix.contains_insensitive('f'))
    Special += "{}";
  Text Result;
  for (StringRef Rest = Written.bytes(); !Rest.empty();) {
    const size_t At = std::min(Rest.find_first_of(Special), Rest.size());
    const StringRef Mark = Rest.substr(At, 1);
    const bool IsEscape = Mark == "\\";
    Result += Written.slice(Rest.take_front(IsEscape ? At : At + 1));
    Rest = Rest.substr(At + 1);
    if (IsEscape)
      Result += Text(readEscape(Rest));
    else
      Rest.consume_front(Mark);
  }
  return Result;
}

Text formatField(const Value &Field, StringRef Conversion,
                 StringRef Specifier) {
  const bool IsPlain =
      is_contained({"", "d", "s"}, Specifier.ltrim(':')) &&
      (Conversion.empty() || Conversion == "!s" || !Field.isText());
  return IsPlain ? Field.str() : Text(Hole);
}

Value formatBraces(Evaluator &E, const Arguments &Given) {
  const Text Format = Given[0].str();
  Text Result;
  size_t Next = 0;
  for (StringRef Rest = Format.bytes(); !Rest.empty() && E.Objects.spend(1);) {
    const size_t At = std::min(Rest.find_first_of("{}"), Rest.size());
    const StringRef Mark = Rest.substr(At, 1);
    const bool IsField = Mark == "{" && Rest.substr(At + 1, 1) != "{";
    Result += Format.slice(Rest.take_front(IsField ? At : At + 1));
    Rest = Rest.substr(At + 1);
    if (!IsField) {
      Rest.consume_front(Mark);
      continue;
    }
    StringRef Inside;
    std::tie(Inside, Rest) = Rest.split('}');
    const auto [Head, Specifier] = Inside.split(':');
    const StringRef Name = Head.split('!').first;
    size_t Position = Name.empty() ? Next++ : Given.Positional.size();
    Name.getAsInteger(10, Position);
    const Text Field = formatField(Given.get(Position + 1, Name, {}),
                                   Head.substr(Name.size()), Specifier);
    E.Objects.spend(Field.bytes().size() / BytesPerStep);
    Result += Field;
  }
  return makeText(E.Objects, std::move(Result));
}

Value formatPercent(Evaluator &E, const Value &Format, const Value &Operand) {
  const std::vector<Value> Fields =
      Operand.is(Kind::List) ? E.elements(Operand) : std::vector{Operand};
  Text Result;
  bool IsGuess = false;
  size_t Next = 0;
  for (StringRef Rest = Format.bytes(); !Rest.empty() && E.Objects.spend(1);) {
    const size_t At = std::min(Rest.find('%'), Rest.size());
    const bool IsField = At != Rest.size() && Rest.substr(At + 1, 1) != "%";
    Result += Format.Chars->slice(Rest.take_front(IsField ? At : At + 1));
    Rest = Rest.substr(IsField ? At + 1 : At + 2);
    if (!IsField)
      continue;
    Value Field = Next < Fields.size() ? Fields[Next++] : Value();
    if (Rest.consume_front("(")) {
      Field = getItem(Operand, Value::text(Rest.split(')').first));
      Rest = Rest.split(')').second;
    }
    const StringRef Specifier =
        Rest.take_front(Rest.take_until(isAlpha).size() + 1);
    Rest = Rest.drop_front(Specifier.size());
    IsGuess |= Field.IsGuess;
    E.Objects.spend(Field.bytes().size() / BytesPerStep);
    Result += formatField(Field, "", Specifier);
  }
  return makeText(E.Objects, std::move(Result)).guessed(IsGuess);
}

} // namespace samedev::script
