#include "tool/sources/SourceScan.h"
#include "checks/model/Backends.h"
#include "checks/model/Framework.h"
#include "tool/files/ReadFile.h"
#include "tool/text/Lexing.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace samedev {

namespace {

class SourceScanner {
public:
  explicit SourceScanner(StringRef Text)
      : Text(Text), MayRegister(model::opensRegistration(Text)) {}

  SourceScan run() {
    forEachToken(Text, [&](const RawToken &Each) {
      if (Each.StartsLine)
        finishLine();
      if (Each.Kind != clang::tok::comment)
        Line.push_back(Each);
      return true;
    });
    finishLine();

    Result.IsBlank = Text.ltrim().empty();
    if (Result.RegistersAt != 0) {
      Result.Launches = Chevrons;
      Result.NamesFramework =
          Text.contains_insensitive("torch") || Text.contains("at::") ||
          Text.contains("TVM_FFI") || Text.contains("nanobind/ndarray.h");
      forEachIdentifier(Text, [&](StringRef Name) {
        Result.NamesOtherDevice |= isOtherDeviceName(Name);
      });
    }
    return std::move(Result);
  }

private:
  struct Conditional {
    /// The macro that must be undefined, for an `#ifndef`.
    StringRef AbsentMacro;
    bool IsGuard = false;
  };

  bool isConditional() const {
    return any_of(Open, [](const Conditional &C) { return !C.IsGuard; });
  }

  StringRef word(size_t Index) const {
    return Index < Line.size() ? Line[Index].Text : "";
  }

  StringRef textFrom(const RawToken &First) const {
    return Text.substr(First.Text.data() - Text.data());
  }

  void finishLine() {
    const size_t Launches = count_if(Line, [&](const RawToken &Each) {
      return Each.Kind == clang::tok::lessless &&
             textFrom(Each).starts_with("<<<");
    });
    Chevrons += Launches;
    if (word(0) == "#") {
      readDirective(word(1), word(2));
    } else if (!Line.empty()) {
      Result.HasChevrons |= Launches != 0;
      readCode();
    }
    Line.clear();
  }

  void readCode() {
    Result.IsTextTemplate |= textFrom(Line.front()).starts_with("{%");
    Result.DefinesMain |= word(0) == "int" && word(1) == "main" &&
                          word(2) == "(" && !isConditional();
    for (const RawToken &Each : Line)
      if (MayRegister && Result.RegistersAt == 0 &&
          Each.Kind == clang::tok::raw_identifier &&
          model::opensRegistration(Each.Text))
        Result.RegistersAt =
            1 + Text.drop_back(textFrom(Each).size()).count('\n');
  }

  void readDirective(StringRef Keyword, StringRef Operand) {
    if (Keyword == "include" && (Operand == "<" || Operand.starts_with("\""))) {
      // The raw lexer does not know a header's name for one token.
      const bool IsAngled = Operand == "<";
      const StringRef Name = textFrom(Line[2]).drop_front().take_until(
          [&](char C) { return C == (IsAngled ? '>' : '"') || C == '\n'; });
      Result.Includes.push_back({Name.str(), IsAngled, isConditional()});
    } else if (Keyword == "define") {
      if (!Open.empty() && Open.back().AbsentMacro == Operand)
        Open.back().IsGuard = true;
      else
        Result.Defined.push_back(Operand.str());
    } else if (Keyword.starts_with("if") || Keyword.starts_with("elif")) {
      for (const RawToken &Each : drop_begin(Line, 2))
        if (Each.Kind == clang::tok::raw_identifier && Each.Text != "defined")
          Result.Tested.push_back(Each.Text.str());
      if (Keyword.starts_with("if"))
        Open.push_back({Keyword == "ifndef" ? Operand : ""});
    } else if (Keyword == "endif" && !Open.empty()) {
      Open.pop_back();
    }
  }

  StringRef Text;
  /// Spares most files a look at each name.
  bool MayRegister;
  std::vector<RawToken> Line;
  std::vector<Conditional> Open;
  unsigned Chevrons = 0;
  SourceScan Result;
};

} // namespace

SourceScan scanText(StringRef Text) { return SourceScanner(Text).run(); }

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
