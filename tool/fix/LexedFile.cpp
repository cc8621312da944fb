#include "tool/fix/LexedFile.h"
#include "tool/text/Lexing.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace samedev::fix {

static Token::KindType kindOf(const RawToken &Raw) {
  if (Raw.Kind == clang::tok::raw_identifier)
    return Token::Word;
  return clang::tok::isStringLiteral(Raw.Kind) ? Token::String : Token::Other;
}

LexedFile::LexedFile(std::string Path, const SourceText &Source)
    : Path(std::move(Path)), Source(Source) {
  lex();
  findDirectives();
}

void LexedFile::lex() {
  const StringRef Bytes = Source.bytes();
  Tokens.emplace_back();
  bool IsInDirective = false;
  forEachToken(Bytes, [&](const RawToken &Raw) {
    const StringRef Text = Raw.Text;
    const size_t Offset = Text.data() - Bytes.data();
    if (Raw.Kind == clang::tok::comment) {
      Comments.push_back({Text, Offset, Token::Comment});
      return true;
    }
    if (Raw.StartsLine) {
      IsInDirective = Raw.Kind == clang::tok::hash;
      if (IsInDirective)
        Directives.push_back(Tokens.size());
    }
    if (Text == ">>") {
      Tokens.push_back(
          {Text.take_front(), Offset, Token::Other, IsInDirective});
      Tokens.push_back(
          {Text.take_back(), Offset + 1, Token::Other, IsInDirective});
    } else {
      Tokens.push_back({Text, Offset, kindOf(Raw), IsInDirective});
    }
    return true;
  });
  Tokens.push_back({{}, Bytes.size()});
}

void LexedFile::findDirectives() {
  unsigned Branch = 0;
  int Depth = 0;
  bool HasCode = false;
  ArrayRef<size_t> Ahead = Directives;
  for (size_t Index = 1; Index + 1 < Tokens.size(); ++Index) {
    Token &T = Tokens[Index];
    if (!T.IsInDirective) {
      Depth +=
          static_cast<int>(T.Text == "{") - static_cast<int>(T.Text == "}");
      HasCode = true;
    } else if (!Ahead.empty() && Ahead.front() == Index) {
      Ahead = Ahead.drop_front();
      const Token *Last = &T;
      while (Last[1].IsInDirective &&
             (Ahead.empty() || Last + 1 != &Tokens[Ahead.front()]))
        ++Last;
      const StringRef Name = Last == &T ? "" : (&T)[1].Text;
      const bool Opens = Name.starts_with("if") || Name.starts_with("el");
      const bool Closes = Name == "endif" || Name.starts_with("el");
      if (Closes)
        Branch = OuterBranch[Branch];
      if (Opens) {
        OuterBranch.push_back(Branch);
        Branch = OuterBranch.size() - 1;
      }
      if (Opens || Closes)
        Conditionals.push_back(&T);
      if (Name == "include" && Last > &T + 1 && Depth == 0)
        Includes.push_back({text((&T)[2], *Last), &T, Last, !HasCode});
    }
    T.Branch = Branch;
  }
}

const Token *LexedFile::at(const Position &Where) const {
  if (Where.Path != Path || Where.Line == 0)
    return nullptr;
  const size_t Offset = Source.offsetOf(Where.Line, Where.Column);
  const ArrayRef<Token> Real = tokens().drop_front().drop_back();
  const Token *Found =
      partition_point(Real, [&](const Token &T) { return T.end() <= Offset; });
  return Found == Real.end() ? nullptr : Found;
}

/// 1 for an opening bracket, and -1 for a closing one.
static int nesting(const Token &T) {
  if (T.Text.size() != 1)
    return 0;
  return static_cast<int>(StringRef("([{").contains(T.Text)) -
         static_cast<int>(StringRef(")]}").contains(T.Text));
}

const Token *LexedFile::partnerOf(const Token *Bracket) const {
  const int Step = nesting(*Bracket);
  int Depth = 0;
  for (const Token *T = Bracket; Step != 0 && !T->Text.empty(); T += Step)
    if (T->IsInDirective == Bracket->IsInDirective) {
      Depth += nesting(*T);
      if (Depth == 0)
        return T;
    }
  return nullptr;
}

const Token *LexedFile::openBefore(const Token *Inside) const {
  int Depth = 0;
  for (const Token *T = Inside - 1; T != Tokens.data(); --T)
    if (T->IsInDirective == Inside->IsInDirective) {
      Depth += nesting(*T);
      if (Depth > 0)
        return T;
    }
  return nullptr;
}

const Token *LexedFile::skip(const Token *First,
                             ArrayRef<StringRef> Words) const {
  for (const StringRef Word : Words) {
    if (First == &Tokens.back() || First->Text != Word)
      return nullptr;
    ++First;
  }
  return First;
}

bool LexedFile::encloses(const Token &Outer, const Token &Inner) const {
  unsigned Branch = Inner.Branch;
  while (Branch != Outer.Branch && Branch != 0)
    Branch = OuterBranch[Branch];
  return Branch == Outer.Branch;
}

const Token *LexedFile::conditionalBetween(const Token *First,
                                           const Token *Last) const {
  const auto Next = upper_bound(Conditionals, First);
  return Next != Conditionals.end() && *Next < Last ? *Next : nullptr;
}

uint32_t LexedFile::lineOf(size_t Offset) const {
  return Source.lineAndColumn(Offset).first;
}

size_t LexedFile::startOfLine(size_t Offset) const {
  return Source.offsetOf(lineOf(Offset), 1);
}

size_t LexedFile::endOfLine(size_t Offset) const {
  return startOfLine(Offset) + Source.line(lineOf(Offset)).size();
}

StringRef LexedFile::indentAt(size_t Offset) const {
  return Source.line(lineOf(Offset)).take_while([](char C) {
    return C == ' ' || C == '\t';
  });
}

bool LexedFile::startsLine(const Token &T) const {
  return startOfLine(T.Offset) + indentAt(T.Offset).size() == T.Offset;
}

size_t LexedFile::endWithComments(const Token &T) const {
  size_t End = T.end();
  for (auto Next = partition_point(
           Comments, [&](const Token &Each) { return Each.Offset < T.end(); });
       Next != Comments.end() && Next->Offset < (&T)[1].Offset &&
       lineOf(Next->Offset) == lineOf(End);
       ++Next)
    End = Next->end();
  return End;
}

StringRef LexedFile::text(const Token &First, const Token &Last) const {
  return Source.bytes().slice(First.Offset, Last.end());
}

} // namespace samedev::fix
