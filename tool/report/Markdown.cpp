#include "tool/report/Markdown.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace samedev {

/// Leaves the text of each link. One in a code span is none.
static std::string withoutLinks(StringRef Text) {
  const Regex Next(R"(`[^`]*`|\[([^]]*)\]\([^)]*\))");
  std::string Result;
  for (SmallVector<StringRef, 2> Match; Next.match(Text, &Match);
       Text = Text.drop_front(Match[0].end() - Text.begin())) {
    Result.append(Text.begin(), Match[0].begin());
    Result += Match[Match[0].starts_with("[") ? 1 : 0];
  }
  return Result + Text.str();
}

/// `Start` comes before the first line, and as many spaces before the others.
/// Without colours, a code span keeps its backquotes.
static void printParagraph(StringRef Start, StringRef Text, size_t Width,
                           raw_ostream &OS) {
  const std::string Plain = withoutLinks(Text);
  SmallVector<StringRef> Words;
  SplitString(Plain, Words);
  OS << Start;
  size_t Column = Start.size();
  bool IsCode = false;
  for (const StringRef Word : Words) {
    const size_t Size =
        Word.size() - (OS.colors_enabled() ? Word.count('`') : 0);
    if (Column != Start.size() && Column + 1 + Size > Width)
      (OS << '\n').indent(Column = Start.size());
    if (Column != Start.size()) {
      OS << ' ';
      ++Column;
    }
    for (const char C : Word)
      if (C == '`' && OS.colors_enabled())
        OS << ((IsCode = !IsCode) ? raw_ostream::CYAN : raw_ostream::RESET);
      else
        OS << C;
    Column += Size;
  }
  OS << '\n';
}

/// The pages' cells are sentences, so a row becomes an item of a list.
static void printTable(ArrayRef<StringRef> Rows, size_t Width,
                       raw_ostream &OS) {
  const auto CellsOf = [](StringRef Row) {
    return to_vector(split(Row.trim("| "), " | "));
  };
  const SmallVector<StringRef> Heads = CellsOf(Rows.front());
  for (const StringRef Row : Rows.drop_front(2))
    for (auto [Head, Cell] : zip(Heads, CellsOf(Row)))
      if (&Head == Heads.begin())
        printParagraph("  - ", Cell, Width, OS);
      else
        printParagraph("      " + Head.str() + ": ", Cell, Width, OS);
}

void printMarkdown(StringRef Page, size_t Width, raw_ostream &OS) {
  const SmallVector<StringRef> All = to_vector(split(Page.rtrim(), '\n'));
  ArrayRef<StringRef> Lines = All;
  // The first line, and the following ones that pass the test.
  const auto Take = [&](auto Continues) {
    const ArrayRef<StringRef> Block =
        Lines.take_front(1 + Lines.drop_front().take_while(Continues).size());
    Lines = Lines.drop_front(Block.size());
    return Block;
  };
  while (!Lines.empty()) {
    const StringRef First = Lines.front();
    if (First.empty() || First.starts_with("#")) {
      Lines = Lines.drop_front();
      if (!First.empty())
        (OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
         << (First.starts_with("##") ? First.ltrim("# ").upper()
                                     : First.ltrim("# ").str()))
            .resetColor();
      OS << '\n';
    } else if (First.starts_with("```")) {
      for (const StringRef Code :
           drop_begin(Take([](StringRef Line) { return Line != "```"; })))
        OS.indent(Code.empty() ? 0 : 6)
            << raw_ostream::CYAN << Code << raw_ostream::RESET << '\n';
      Lines = Lines.drop_front(Lines.empty() ? 0 : 1);
    } else if (First.starts_with("|")) {
      printTable(Take([](StringRef Line) { return Line.starts_with("|"); }),
                 Width, OS);
    } else {
      const std::string Block =
          join(Take([](StringRef Line) {
                 return !Line.empty() && !Line.starts_with("- ");
               }),
               " ");
      StringRef Text = Block;
      const bool IsItem = Text.consume_front("- ");
      printParagraph(IsItem ? "  - " : "  ", Text, Width, OS);
    }
  }
}

} // namespace samedev
