#include "tool/report/Snippet.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/text/Strings.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/TextDiagnostic.h"
#include "llvm/ADT/SmallVector.h"

using namespace clang;
using namespace llvm;

namespace samedev {

static constexpr unsigned MaxLines = 8;

/// Clang's rendering, which spells out control characters, without colour.
static std::string render(StringRef Code, const Position &Caret,
                          const std::optional<Insertion> &FixIt) {
  SourceManagerForFile File("snippet", Code);
  const SourceManager &Sources = File.get();
  const auto Locate = [&](const Position &Where) {
    return Sources.translateLineCol(Sources.getMainFileID(), Where.Line,
                                    std::max(Where.Column, 1U));
  };

  SmallVector<CharSourceRange, 1> Ranges;
  SmallVector<FixItHint, 1> Hints;
  if (FixIt) {
    // An empty range brings the insertion's line into the snippet.
    const SourceLocation At = Locate(FixIt->Where);
    Ranges.push_back(CharSourceRange::getCharRange(At, At));
    Hints.push_back(FixItHint::CreateInsertion(At, printable(FixIt->Text)));
  }

  const LangOptions Language;
  DiagnosticOptions Options;
  Options.ShowLocation = false;
  Options.ShowCarets = true;
  Options.ShowFixits = true;
  Options.ShowLineNumbers = true;
  Options.SnippetLineLimit = MaxLines;
  std::string Text;
  raw_string_ostream OS(Text);
  TextDiagnostic(OS, Language, Options)
      .emitDiagnostic(FullSourceLoc(Locate(Caret), Sources),
                      DiagnosticsEngine::Note, "", Ranges, Hints);
  return StringRef(Text).split('\n').second.str();
}

/// The offset of the marks in a line that has no line number, or `npos`.
static size_t findMarks(StringRef Line) {
  const size_t Bar = Line.find_first_not_of(' ');
  return Line.substr(Bar).starts_with("|")
             ? Line.find_first_not_of(' ', Bar + 1)
             : StringRef::npos;
}

bool fitsOneSnippet(const Position &Caret, const Position &Inserted) {
  return Caret.Path == Inserted.Path && Caret.Line <= Inserted.Line &&
         Inserted.Line - Caret.Line < MaxLines;
}

void printSnippet(const Position &Caret, const std::optional<Insertion> &FixIt,
                  raw_ostream &OS) {
  const std::string Code = readOrEmpty(Caret.Path);
  if (Code.empty() || Caret.Line == 0)
    return;
  const std::string Text = render(Code, Caret, FixIt);
  SmallVector<StringRef> Lines;
  StringRef(Text).split(Lines, '\n', -1, /*KeepEmpty=*/false);

  for (size_t I = 0; I < Lines.size(); ++I) {
    std::string Line = Lines[I].rtrim(' ').str();
    const size_t Marks = findMarks(Line);
    if (Marks == StringRef::npos) {
      if (Lines[I].trim() != "|")
        OS << Line << '\n';
      continue;
    }
    // An insertion to the right of the caret shares its line.
    if (I + 1 < Lines.size())
      if (const size_t Next = findMarks(Lines[I + 1]);
          Next != StringRef::npos && Next > Line.size())
        Line += Lines[++I].drop_front(Line.size());
    OS << StringRef(Line).take_front(Marks);
    OS.changeColor(raw_ostream::GREEN, /*Bold=*/true)
        << StringRef(Line).drop_front(Marks);
    OS.resetColor() << '\n';
  }
}

} // namespace samedev
