#include "tool/project/Outline.h"
#include "checks/model/Backends.h"
#include "checks/model/RegistrationNames.h"
#include "tool/project/TextFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <algorithm>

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

namespace {

class OutlineReader {
public:
  /// `Written` is the same line before blanking, which keeps header names.
  void readLine(StringRef Code, StringRef Written) {
    Line = std::exchange(NextLine, NextLine + 1 + Code.count('\n'));
    StringRef Rest = Code.ltrim();
    if (!Rest.consume_front("#")) {
      readCode(Rest);
      return;
    }
    Rest = Rest.ltrim();
    const StringRef Keyword = Rest.take_while(isIdentifierChar);
    Rest = Rest.drop_front(Keyword.size()).ltrim();
    if (Keyword == "include")
      readInclude(Written.take_back(Rest.size()));
    else if (Keyword == "define")
      readDefine(Rest.take_while(isIdentifierChar));
    else if (Keyword.starts_with("if") || Keyword.starts_with("elif"))
      readConditional(Keyword, Rest);
    else if (Keyword == "endif" && !Open.empty())
      Open.pop_back();
  }

  Outline Result;

private:
  struct Conditional {
    /// The macro that must be undefined, for an `#ifndef`.
    StringRef Absent;
    bool IsGuard = false;
  };

  bool isConditional() const {
    return any_of(Open, [](const Conditional &C) { return !C.IsGuard; });
  }

  void readCode(StringRef Code) {
    if (Code.starts_with("{%"))
      Result.IsTextTemplate = true;
    Result.HasChevrons |= Code.contains("<<<");
    if (Result.RegistersAt == 0 && opensRegistration(Code))
      Result.RegistersAt = Line;
    if (!isConditional() && Code.consume_front("int main") &&
        Code.ltrim().starts_with("("))
      Result.DefinesMain = true;
  }

  void readInclude(StringRef Operand) {
    const bool IsAngled = Operand.consume_front("<");
    if (!IsAngled && !Operand.consume_front("\""))
      return;
    Result.Includes.push_back({Operand.split(IsAngled ? '>' : '"').first.str(),
                               IsAngled, isConditional()});
  }

  void readDefine(StringRef Name) {
    if (!Open.empty() && Open.back().Absent == Name)
      Open.back().IsGuard = true;
    else
      Result.Defined.push_back(Name.str());
  }

  void readConditional(StringRef Keyword, StringRef Condition) {
    forEachIdentifier(Condition, [&](StringRef Name) {
      if (Name != "defined")
        Result.Tested.push_back(Name.str());
    });
    if (Keyword.starts_with("if"))
      Open.push_back({Keyword == "ifndef" ? Condition.rtrim() : StringRef()});
  }

  std::vector<Conditional> Open;
  unsigned Line = 0;
  unsigned NextLine = 1;
};

} // namespace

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

Outline outline(StringRef Text) {
  const std::string Code = blankCommentsAndLiterals(Text);
  OutlineReader Reader;
  for (size_t Begin = 0; Begin < Code.size();) {
    const size_t End = endOfLogicalLine(Code, Begin);
    Reader.readLine(StringRef(Code).slice(Begin, End), Text.slice(Begin, End));
    Begin = End + 1;
  }
  Outline &Result = Reader.Result;
  Result.IsBlank = Text.ltrim().empty();
  if (Result.RegistersAt != 0) {
    Result.Launches = StringRef(Code).count("<<<");
    Result.NamesFramework = Text.contains_insensitive("torch") ||
                            Text.contains("at::") || Text.contains("TVM_FFI");
    forEachIdentifier(Code, [&](StringRef Name) {
      Result.NamesOtherDevice |= isOtherDeviceName(Name);
    });
  }
  return std::move(Result);
}

const Outline &OutlineCache::get(StringRef Path) {
  const auto [Entry, IsNew] = Outlines.try_emplace(Path);
  if (!IsNew)
    return Entry->second;
  if (Expected<std::string> Text = readText(Path))
    Entry->second = outline(*Text);
  else
    Entry->second.Defect = toString(Text.takeError());
  return Entry->second;
}

bool OutlineCache::anyIncludes(function_ref<bool(StringRef)> Matches) const {
  return any_of(Outlines, [&](const auto &Entry) {
    return any_of(Entry.second.Includes,
                  [&](const IncludeLine &Line) { return Matches(Line.Name); });
  });
}

} // namespace samedev
