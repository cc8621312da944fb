#include "tool/text/Dialect.h"
#include "tool/text/Lexing.h"
#include "tool/text/SourceText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include <array>
#include <optional>
#include <utility>

using namespace llvm;

namespace samedev {

/// A backslash can only be the end of a line in a macro.
static constexpr StringLiteral Spacing = " \t\r\n\\";

/// The text with comments turned into spaces, and literals into quotes.
static std::string maskCommentsAndLiterals(StringRef Text) {
  std::string Code = Text.str();
  forEachToken(Text, [&](const RawToken &Each) {
    const bool IsComment = Each.Kind == clang::tok::comment;
    if (IsComment || Each.Text.find_first_of("\"'") != StringRef::npos)
      Code.replace(Each.Text.data() - Text.data(), Each.Text.size(),
                   Each.Text.size(), IsComment ? ' ' : '"');
    return true;
  });
  return Code;
}

using Chevron = std::array<size_t, 3>;

/// The offsets of three brackets that begin at `At`, with only spacing between.
static std::optional<Chevron> matchChevron(StringRef Code, size_t At,
                                           char Bracket) {
  Chevron Offsets{};
  for (size_t &Offset : Offsets) {
    if (At >= Code.size() || Code[At] != Bracket)
      return std::nullopt;
    Offset = At;
    At = Code.find_first_not_of(Spacing, At + 1);
  }
  return Offsets;
}

/// The chevron that ends a launch's configuration is followed by its arguments.
static std::optional<Chevron> findClosing(StringRef Code, size_t At) {
  for (int Depth = 0; At < Code.size() && Code[At] != ';' && Depth >= 0; ++At) {
    Depth +=
        static_cast<int>(Code[At] == '(') - static_cast<int>(Code[At] == ')');
    const std::optional<Chevron> Closing = matchChevron(Code, At, '>');
    if (Depth == 0 && Closing &&
        Code.drop_front(Closing->back() + 1).ltrim(Spacing).starts_with("("))
      return Closing;
  }
  return std::nullopt;
}

/// Moves the brackets to the first three adjacent bytes that they or blanks
/// take up.
static void closeUp(std::string &Text, const Chevron &Offsets) {
  std::string Result =
      Text.substr(Offsets.front(), Offsets.back() - Offsets.front() + 1);
  const std::string Brackets(3, Result.front());
  for (const size_t Offset : Offsets)
    Result[Offset - Offsets.front()] = ' ';
  for (size_t At = 0; At + Brackets.size() <= Result.size(); ++At)
    if (StringRef(Result).substr(At, Brackets.size()).trim(" \t").empty()) {
      Result.replace(At, Brackets.size(), Brackets);
      Text.replace(Offsets.front(), Result.size(), Result);
      return;
    }
}

/// Clang takes no braced list between chevrons. The sizes of a grid mean
/// nothing here, so `{x, y}` may become the comma expression `(x, y)`.
static void unbrace(std::string &Text, StringRef Code, size_t Begin,
                    size_t End) {
  int Depth = 0;
  size_t Open = StringRef::npos;
  size_t Previous = Begin - 1;
  for (size_t At = Code.find_first_not_of(Spacing, Begin); At < End;
       Previous = std::exchange(At, Code.find_first_not_of(Spacing, At + 1))) {
    if (Depth == 0 && Code[At] == '{' &&
        (Previous < Begin || Code[Previous] == ','))
      Open = At;
    Depth += static_cast<int>(Code[At] == '(' || Code[At] == '{') -
             static_cast<int>(Code[At] == ')' || Code[At] == '}');
    if (Depth != 0 || Open == StringRef::npos)
      continue;
    const bool IsEmpty = Previous == Open;
    if (Code[Previous] == ',')
      Text[Previous] = ' ';
    Text[std::exchange(Open, StringRef::npos)] = IsEmpty ? '0' : '(';
    Text[At] = IsEmpty ? ' ' : ')';
  }
}

/// Makes tests of `__NVCC__` true. Defining the macro would make libraries use
/// nvcc's builtins, and so would this in a file that has a branch for Clang.
static void emulateNvcc(std::string &Text, StringRef Code) {
  constexpr StringLiteral Nvcc = "__NVCC__";
  constexpr StringLiteral Clang = "__CUDA__";
  static_assert(Nvcc.size() == Clang.size());
  if (!Code.contains(Nvcc) || Code.contains(Clang))
    return;
  const std::string Original = Text;
  forEachIdentifier(Original, [&](StringRef Name) {
    if (Name == Nvcc)
      Text.replace(Name.data() - Original.data(), Name.size(), Clang);
  });
}

/// The definition of a member template may repeat its parameter after its name,
/// as in `template <class T> template <class U> void A<T>::f<U>(`.
static void dropRepeatedParameters(std::string &Text, StringRef Code) {
  constexpr StringLiteral Keyword = "template";
  static const Regex Head("^template[[:space:]]*<[[:space:]]*[a-z]+[[:space:]]+"
                          "([[:alnum:]_]+)>[^=]*>::[[:alnum:]_]+(<\\1>)$");
  SmallVector<StringRef, 3> Groups;
  for (size_t At = Code.find(Keyword); At != StringRef::npos;
       At = Code.find(Keyword, At + 1))
    if (Code.take_front(At).rtrim(Spacing).ends_with(">") &&
        Head.match(Code.slice(At, Code.find_first_of("(;{", At)).rtrim(Spacing),
                   &Groups))
      Text.replace(Groups[2].begin() - Code.begin(), Groups[2].size(),
                   Groups[2].size(), ' ');
}

std::string respellForClang(StringRef Text) {
  // Clang expects as many bytes as the file has.
  std::string Result = normaliseText(Text);
  Result.resize(Text.size(), ' ');
  const std::string Masked = maskCommentsAndLiterals(Result);
  const StringRef Code = Masked;

  for (size_t At = Code.find('<'); At != StringRef::npos;
       At = Code.find('<', At + 1)) {
    const std::optional<Chevron> Opening = matchChevron(Code, At, '<');
    if (!Opening || Code.take_front(At).rtrim(Spacing).ends_with("operator"))
      continue;
    if (const std::optional<Chevron> Closing =
            findClosing(Code, Opening->back() + 1)) {
      closeUp(Result, *Opening);
      closeUp(Result, *Closing);
      unbrace(Result, Code, Opening->back() + 1, Closing->front());
    }
  }

  emulateNvcc(Result, Code);
  dropRepeatedParameters(Result, Code);
  return Result;
}

} // namespace samedev
