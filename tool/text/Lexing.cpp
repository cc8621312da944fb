#include "tool/text/Lexing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace samedev {

static bool isIdentifierChar(char C) { return isAlnum(C) || C == '_'; }

/// The offset of the closing quote, or of the line's end if there is none.
static size_t endOfLiteral(StringRef Text, size_t Open) {
  size_t At = Open + 1;
  while (At < Text.size() && Text[At] != Text[Open] && Text[At] != '\n') {
    if (Text[At] == '\\')
      At += Text.substr(At + 1).starts_with("\r\n") ? 2 : 1;
    ++At;
  }
  return std::min(At, Text.size());
}

static size_t endOfRawLiteral(StringRef Text, size_t Open) {
  const std::string Close =
      (")" + Text.slice(Open + 1, Text.find('(', Open)) + "\"").str();
  const size_t At = Text.find(Close, Open);
  return At == StringRef::npos ? Text.size() : At + Close.size() - 1;
}

size_t endOfLogicalLine(StringRef Text, size_t At) {
  for (;; ++At) {
    At = Text.find('\n', At);
    if (At == StringRef::npos)
      return Text.size();
    if (!Text.take_front(At).rtrim('\r').ends_with("\\"))
      return At;
  }
}

std::string blankCommentsAndLiterals(StringRef Text) {
  std::string Code = Text.str();
  const auto Blank = [&](size_t Begin, size_t End) {
    for (size_t At = Begin; At < End; ++At)
      if (Code[At] != '\n')
        Code[At] = ' ';
    return End;
  };

  size_t At = Text.starts_with("\xEF\xBB\xBF") ? Blank(0, 3) : 0;
  StringRef Word;
  while (At < Text.size()) {
    const StringRef Rest = Text.drop_front(At);
    const StringRef Before =
        std::exchange(Word, Rest.take_while(isIdentifierChar));
    if (!Word.empty()) {
      At += Word.size();
      // A quote inside a number separates digits.
      while (isDigit(Word.front()) && At < Text.size() &&
             (Text[At] == '\'' || isIdentifierChar(Text[At])))
        ++At;
    } else if (Rest.starts_with("//")) {
      At = Blank(At, endOfLogicalLine(Text, At));
    } else if (Rest.starts_with("/*")) {
      const size_t Close = Text.find("*/", At + 2);
      At = Blank(At, Close == StringRef::npos ? Text.size() : Close + 2);
    } else if (Rest.front() == '"' &&
               is_contained({"R", "LR", "uR", "UR", "u8R"}, Before)) {
      At = Blank(At + 1, endOfRawLiteral(Text, At)) + 1;
    } else if (Rest.front() == '"' || Rest.front() == '\'') {
      At = Blank(At + 1, endOfLiteral(Text, At)) + 1;
    } else {
      ++At;
    }
  }
  return Code;
}

void forEachIdentifier(StringRef Code, function_ref<void(StringRef)> Visit) {
  while (!(Code = Code.drop_until(isIdentifierChar)).empty()) {
    const StringRef Word = Code.take_while(isIdentifierChar);
    if (!isDigit(Word.front()))
      Visit(Word);
    Code = Code.drop_front(Word.size());
  }
}

} // namespace samedev
