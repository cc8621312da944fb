#include "tool/text/Lexing.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

using namespace llvm;

namespace samedev {

static const clang::LangOptions &language() {
  static const clang::LangOptions Options = [] {
    clang::LangOptions Cxx;
    Cxx.CPlusPlus = Cxx.CPlusPlus11 = Cxx.CPlusPlus14 = Cxx.CPlusPlus17 = true;
    Cxx.LineComment = Cxx.RawStringLiterals = true;
    return Cxx;
  }();
  return Options;
}

void forEachToken(StringRef Text, function_ref<bool(const RawToken &)> Visit) {
  clang::Lexer Lexer({}, language(), Text.begin(), Text.begin(), Text.end());
  Lexer.SetCommentRetentionState(true);
  bool IsLineNew = false;
  clang::Token Raw{};
  for (Lexer.LexFromRawLexer(Raw); Raw.isNot(clang::tok::eof);
       Lexer.LexFromRawLexer(Raw)) {
    StringRef Spelling(Lexer.getBufferLocation() - Raw.getLength(),
                       Raw.getLength());
    // The lexer counts a continuation just before a token as part of it.
    while (Spelling.consume_front("\\\n") || Spelling.consume_front("\\\r\n"))
      continue;
    IsLineNew |= Raw.isAtStartOfLine();
    if (!Visit({Spelling, Raw.getKind(),
                Raw.isNot(clang::tok::comment) &&
                    std::exchange(IsLineNew, false)}))
      return;
  }
}

void forEachIdentifier(StringRef Text, function_ref<void(StringRef)> Visit) {
  forEachToken(Text, [&](const RawToken &Each) {
    if (Each.Kind == clang::tok::raw_identifier)
      Visit(Each.Text);
    return true;
  });
}

} // namespace samedev
