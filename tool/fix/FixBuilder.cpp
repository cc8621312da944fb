#include "tool/fix/FixBuilder.h"
#include "tool/files/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace samedev::fix {

Position FixBuilder::positionOf(size_t Offset) const {
  const auto [Number, Column] = File.Source.lineAndColumn(Offset);
  return {File.Path, Number, Column};
}

void FixBuilder::replace(size_t From, size_t To, std::string Text) {
  Result.Edits.push_back({positionOf(From), positionOf(To), std::move(Text)});
}

void FixBuilder::suggest(size_t Offset, std::string Text) {
  // An include is added before the code that needs it, and is shown after.
  Result.Suggestions.insert(Result.Suggestions.begin(),
                            {positionOf(Offset), std::move(Text)});
}

Fix FixBuilder::finish(std::string Title, bool IsSafe) {
  Result.Title = std::move(Title);
  if (!Result.VendorsIn.empty())
    Result.Title += ", with the header from 'samedev vendor " +
                    displayPath(Result.VendorsIn) + "'";
  Result.IsSafe = IsSafe;
  if (Result.Suggestions.size() != Result.Edits.size())
    Result.Suggestions.clear();
  return std::move(Result);
}

/// The narrowest of the usual limits that nearly all the file's lines keep to.
size_t FixBuilder::width() const {
  constexpr size_t LinesPerException = 50;
  const uint32_t Count = File.Source.lineCount();
  for (const size_t Limit : {80, 100}) {
    size_t Longer = 0;
    for (uint32_t Number = 1; Number <= Count; ++Number)
      Longer += File.Source.line(Number).size() > Limit ? 1 : 0;
    if (Longer <= Count / LinesPerException)
      return Limit;
  }
  return 120;
}

/// One step of the indentation that the token's block has.
static std::string indentStep(const LexedFile &File, const Token &Inside,
                              StringRef Indent) {
  if (Indent.contains('\t'))
    return "\t";
  const Token *Open = File.openBefore(&Inside);
  const Token *Close = Open ? File.partnerOf(Open) : nullptr;
  const size_t Outer = Close ? File.indentAt(Close->Offset).size() : 0;
  return std::string(Indent.size() > Outer ? Indent.size() - Outer : 2, ' ');
}

/// The end of the token's line, or of the comments right below it if a blank
/// line parts them from what follows.
static size_t endOfParagraph(const LexedFile &File, const Token &Last) {
  const size_t Own = File.endWithComments(Last);
  size_t End = Own;
  for (const Token &Comment : File.comments())
    if (Comment.Offset >= End && Comment.Offset < (&Last)[1].Offset &&
        File.lineOf(Comment.Offset) <= File.lineOf(End) + 1)
      End = Comment.end();
  const uint32_t Below = File.lineOf(End) + 1;
  const bool IsApart = File.lineOf((&Last)[1].Offset) > Below &&
                       File.Source.line(Below).trim().empty();
  return File.endOfLine(IsApart ? End : Own);
}

/// The column after the innermost bracket that the code leaves open.
static size_t hangingIndent(StringRef Code) {
  SmallVector<size_t> Open = {0};
  for (const auto [Index, Each] : enumerate(Code))
    if (Each == '(' || Each == '{')
      Open.push_back(Index + 1);
    else if ((Each == ')' || Each == '}') && Open.size() > 1)
      Open.pop_back();
  return Open.back();
}

void FixBuilder::insertLines(Gap Where, const Lines &Code) {
  const size_t End = File.endWithComments(*Where.After);
  const Token &Next = Where.After[1];
  std::string OneLine;
  for (const Line &Each : Code)
    OneLine += " " + join(Each.Parts, " ");
  suggest(Where.After->end(), OneLine);
  // Code that shares a line goes on doing so.
  if (!File.Source.bytes().slice(End, File.endOfLine(End)).trim().empty()) {
    insert(Where.After->end(),
           Next.Offset == Where.After->end() ? OneLine + " " : OneLine);
    return;
  }

  const Token &Model = File.startsLine(*Where.Beside) || Next.IsInDirective
                           ? *Where.Beside
                           : Next;
  const StringRef Indent = File.indentAt(Model.Offset);
  const std::string Step = indentStep(File, *Where.Beside, Indent);
  const StringRef Ending = File.Source.lineEnding();
  const size_t Width = width();
  std::string Text;
  for (const Line &Each : Code) {
    std::string Margin = Indent.str();
    for (unsigned Depth = 0; Depth != Each.Depth; ++Depth)
      Margin += Step;
    std::string Current = Margin + Each.Parts.front();
    Margin.append(hangingIndent(Each.Parts.front()), ' ');
    for (const std::string &Part : drop_begin(Each.Parts)) {
      if (Current.size() + 1 + Part.size() > Width)
        Text += (Ending + std::exchange(Current, Margin + Part)).str();
      else
        Current += " " + Part;
    }
    Text += (Ending + Current).str();
  }
  insert(endOfParagraph(File, *Where.After), std::move(Text));
}

void FixBuilder::appendArguments(const Token &Last,
                                 ArrayRef<std::string> Arguments) {
  // A new line starts below the first argument, or the line's own first one.
  const Token *Open = File.openBefore(&Last + 1);
  const size_t Start = File.startOfLine(Last.end());
  std::string Margin = File.indentAt(Last.end()).str();
  if (Open && Open->Offset >= Start)
    Margin.resize(Open[1].Offset - Start, ' ');

  const size_t Width = width();
  const size_t Rest = File.endOfLine(Last.end()) - Last.end();
  size_t Column = Last.end() - Start;
  // One that is too long as it is has a reason for it.
  const bool MayBreak = Column + Rest <= Width;
  std::string Text;
  for (const std::string &Argument : Arguments) {
    const bool Breaks = MayBreak && Column + 2 + Argument.size() + Rest > Width;
    Text += Breaks ? ("," + File.Source.lineEnding() + Margin).str() : ", ";
    Text += Argument;
    Column = (Breaks ? Margin.size() : Column + 2) + Argument.size();
  }
  suggest(Last.end(), ", " + join(Arguments, ", "));
  insert(Last.end(), std::move(Text));
}

static const Token *codeBefore(const Token *T) {
  do
    --T;
  while (T->IsInDirective);
  return T;
}

std::optional<Gap> FixBuilder::topOf(const plan::Body &In,
                                     bool AfterChecks) const {
  const Token *Brace = File.at(In.Brace);
  const Token *First = In.Starts.empty() ? nullptr : File.at(In.Starts.front());
  if (!Brace || Brace->Text != "{" || !First || First <= Brace)
    return std::nullopt;
  // Each branch of a conditional may have a signature and a brace of its own.
  if (const Token *Directive = File.conditionalBetween(Brace, First);
      Directive && !Directive[1].Text.starts_with("if"))
    return std::nullopt;

  Gap Result{Brace, First};
  const Token *Check = First;
  for (const Position &Start : drop_begin(In.Starts)) {
    const Token *Next = File.at(Start);
    if (!AfterChecks || !Next || Next <= Check ||
        File.conditionalBetween(Brace, Check))
      break;
    const Token *Directive = File.conditionalBetween(Check, Next);
    const Token *Last = codeBefore(Directive ? Directive : Next);
    // The check may go on in the conditional.
    if (Directive && (Last->Text != ";" || File.openBefore(Last) != Brace ||
                      Check->Text == "if" || Check->Text == "do"))
      break;
    Result = {Last, Check};
    Check = Next;
  }
  return Result;
}

std::string FixBuilder::unusedName(const plan::Body &In,
                                   StringRef Wanted) const {
  // From the parameters to the closing brace.
  const Token *Brace = File.at(In.Brace);
  const Token *First = Brace;
  while (First && !is_contained({";", "}", ""}, First[-1].Text))
    First = First[-1].Text == ")" ? File.partnerOf(First - 1) : First - 1;
  const Token *Last = File.partnerOf(Brace);
  const ArrayRef<Token> Function(First ? First : File.tokens().begin(),
                                 Last ? Last : File.tokens().end());
  std::string Name = Wanted.str();
  for (unsigned Number = 2;
       is_contained(In.Locals, Name) ||
       any_of(Function, [&](const Token &T) { return T.Text == Name; });
       ++Number)
    Name = (Wanted + "_" + Twine(Number)).str();
  return Name;
}

} // namespace samedev::fix
