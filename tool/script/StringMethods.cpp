// The methods of Python's strings.

#include "tool/script/Library.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace samedev::script {

static constexpr StringRef Spaces = " \t\n\v\f\r";

static Value partOf(Evaluator &E, const Value &Whole, StringRef Part) {
  return makeText(E.Objects, Whole.Chars->slice(Part)).guessed(Whole.IsGuess);
}

static StringRef strippedBy(const Arguments &A) {
  return A.Positional.size() > 1 ? A.Positional[1].bytes() : Spaces;
}

static Value joinStrings(Evaluator &E, const Arguments &A) {
  Text Result;
  bool IsGuess = false;
  bool IsFirst = true;
  for (const Value &Item : E.elements(A[1])) {
    if (!E.Objects.spend((A[0].bytes().size() + Item.bytes().size()) / 64))
      return {};
    if (!std::exchange(IsFirst, false))
      Result += A[0].str();
    Result += Item.str();
    IsGuess |= Item.IsGuess || Item.IsOptional;
  }
  return makeText(E.Objects, std::move(Result)).guessed(IsGuess);
}

static Value splitString(Evaluator &E, const Arguments &A) {
  const Value Separator = A.get(1, "sep");
  const Value Limit = A.get(2, "maxsplit", Value::integer(-1));
  SmallVector<StringRef> Parts;
  if (Separator.is(Kind::None))
    SplitString(A[0].bytes(), Parts, Spaces);
  else if (Separator.isWholeText() && !Separator.bytes().empty())
    A[0].bytes().split(Parts, Separator.bytes(),
                       static_cast<int>(Limit.Number));
  else
    return {};
  std::vector<Value> Items;
  for (const StringRef Part : Parts)
    Items.push_back(partOf(E, A[0], Part));
  return E.Objects.list(std::move(Items));
}

/// `Edge` yields that many characters of the string's start or end.
static Value hasAffix(Evaluator &E, const Arguments &A,
                      StringRef (StringRef::*Edge)(size_t) const) {
  std::vector<Value> Matches;
  for (const Value &Affix :
       A[1].is(Kind::List) ? E.elements(A[1]) : std::vector{A[1]})
    Matches.push_back(Value::boolean(
        Value::text((A[0].bytes().*Edge)(Affix.bytes().size())).equals(Affix)));
  return Value::boolean(
      compare("in", Value::boolean(true), E.Objects.list(std::move(Matches))));
}

/// A `string.Template` is its text.
static Value substitute(Evaluator &E, const Arguments &A) {
  const Value Fields = E.Objects.make(Kind::Dict);
  callMethod(E, Fields, "update", {{A.get(1, "", Fields)}, A.Keywords});
  Text Result;
  bool IsGuess = false;
  for (StringRef Rest = A[0].bytes(); !Rest.empty() && E.Objects.spend(1);) {
    const StringRef Plain = Rest.take_front(Rest.find('$'));
    Result += A[0].Chars->slice(Plain);
    Rest = Rest.drop_front(Plain.size());
    if (!Rest.consume_front("$"))
      break;
    const bool IsBraced = Rest.consume_front("{");
    const StringRef Name =
        Rest.take_while([](char C) { return isAlnum(C) || C == '_'; });
    const Value Field =
        Name.empty() ? Value::text("$") : getItem(Fields, Value::text(Name));
    Result += Field.str();
    IsGuess |= Field.IsGuess;
    Rest = Rest.substr(Name.size() + (IsBraced || Name.empty() ? 1 : 0));
  }
  return makeText(E.Objects, std::move(Result)).guessed(IsGuess);
}

static const LibraryFunction StringMethods[] = {
    {"substitute safe_substitute", substitute},
    {"format", formatBraces},
    {"join", joinStrings},
    {"split", splitString},
    {"splitlines readlines",
     [](Evaluator &E, const Arguments &A) {
       return splitString(E, {{A[0], Value::text("\n")}});
     }},
    {"strip",
     [](Evaluator &E, const Arguments &A) {
       return partOf(E, A[0], A[0].bytes().trim(strippedBy(A)));
     }},
    {"lstrip",
     [](Evaluator &E, const Arguments &A) {
       return partOf(E, A[0], A[0].bytes().ltrim(strippedBy(A)));
     }},
    {"rstrip",
     [](Evaluator &E, const Arguments &A) {
       return partOf(E, A[0], A[0].bytes().rtrim(strippedBy(A)));
     }},
    {"removeprefix",
     [](Evaluator &E, const Arguments &A) {
       StringRef Rest = A[0].bytes();
       Rest.consume_front(A[1].bytes());
       return partOf(E, A[0], Rest);
     }},
    {"removesuffix",
     [](Evaluator &E, const Arguments &A) {
       StringRef Rest = A[0].bytes();
       Rest.consume_back(A[1].bytes());
       return partOf(E, A[0], Rest);
     }},
    {"replace",
     [](Evaluator &E, const Arguments &A) {
       if (!A[1].isWholeText() ||
           (!A[3].is(Kind::None) &&
            std::cmp_less(A[3].Number, A[0].bytes().count(A[1].bytes()))) ||
           !E.Objects.spend(A[0].bytes().count(A[1].bytes()) *
                            (A[2].bytes().size() / 64 + 1)))
         return Value();
       return makeText(E.Objects,
                       A[0].Chars->replace(A[1].bytes(), A[2].str()));
     }},
    {"startswith",
     [](Evaluator &E, const Arguments &A) {
       return hasAffix(E, A, &StringRef::take_front);
     }},
    {"endswith",
     [](Evaluator &E, const Arguments &A) {
       return hasAffix(E, A, &StringRef::take_back);
     }},
    {"lower",
     [](Evaluator &E, const Arguments &A) {
       return makeText(E.Objects, Text(A[0].bytes().lower()));
     }},
    {"upper",
     [](Evaluator &E, const Arguments &A) {
       return makeText(E.Objects, Text(A[0].bytes().upper()));
     }},
    // A file that is opened for reading is its text.
    {"read encode decode",
     [](Evaluator &, const Arguments &A) { return A[0]; }},
};

ArrayRef<LibraryFunction> stringMethods() { return StringMethods; }

} // namespace samedev::script
