#include "tool/sources/SourceScan.h"
#include "checks/model/Backends.h"
#include "checks/model/RegistrationNames.h"
#include "tool/files/ReadFile.h"
#include "tool/text/Lexing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <algorithm>

using namespace llvm;

namespace samedev {

static bool isIdentifierChar(char C) { return isAlnum(C) || C == '_'; }

namespace {

class SourceScanner {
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

  SourceScan Result;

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

SourceScan scanText(StringRef Text) {
  const std::string Code = blankCommentsAndLiterals(Text);
  SourceScanner Reader;
  for (size_t Begin = 0; Begin < Code.size();) {
    const size_t End = endOfLogicalLine(Code, Begin);
    Reader.readLine(StringRef(Code).slice(Begin, End), Text.slice(Begin, End));
    Begin = End + 1;
  }
  SourceScan &Result = Reader.Result;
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

const SourceScan &SourceScanCache::get(StringRef Path) {
  const auto [Entry, IsNew] = Scans.try_emplace(Path);
  if (!IsNew)
    return Entry->second;
  if (Expected<std::string> Text = readText(Path))
    Entry->second = scanText(*Text);
  else
    Entry->second.ReadError = toString(Text.takeError());
  return Entry->second;
}

bool SourceScanCache::anyIncludes(function_ref<bool(StringRef)> Matches) const {
  return any_of(Scans, [&](const auto &Entry) {
    return any_of(Entry.second.Includes,
                  [&](const IncludeLine &Line) { return Matches(Line.Name); });
  });
}

} // namespace samedev
