// A source as Clang's raw lexer sees it: every branch of every conditional, and
// no macro expanded.

#ifndef SAMEDEV_TOOL_FIX_LEXEDFILE_H
#define SAMEDEV_TOOL_FIX_LEXEDFILE_H

#include "checks/report/Position.h"
#include "tool/text/SourceText.h"
#include "llvm/ADT/ArrayRef.h"

namespace samedev::fix {

/// Each `>` is one of its own, however many stand together.
struct Token {
  enum KindType : uint8_t { Word, String, Comment, Other };

  llvm::StringRef Text;
  size_t Offset = 0;
  KindType Kind = Other;
  bool IsInDirective = false;
  /// The branch of a conditional that it is in, or 0.
  unsigned Branch = 0;

  size_t end() const { return Offset + Text.size(); }
};

struct Include {
  /// With its brackets or quotes.
  llvm::StringRef Header;
  const Token *Hash = nullptr;
  const Token *Last = nullptr;
  /// Whether no code comes before it.
  bool IsLeading = false;
};

class LexedFile {
public:
  LexedFile(std::string Path, const SourceText &Source);
  LexedFile(const LexedFile &) = delete;
  LexedFile &operator=(const LexedFile &) = delete;

  /// Between two blank tokens, so that each real one has two neighbours. Those
  /// of comments are left out.
  llvm::ArrayRef<Token> tokens() const { return Tokens; }
  llvm::ArrayRef<Token> comments() const { return Comments; }
  /// Those outside any braces.
  llvm::ArrayRef<Include> includes() const { return Includes; }

  /// The token that ends first after the position. Null if that is none, or in
  /// another file.
  const Token *at(const Position &Where) const;
  /// The bracket that pairs with this one, or null.
  const Token *partnerOf(const Token *Bracket) const;
  /// The innermost bracket that is open before the token, or null.
  const Token *openBefore(const Token *Inside) const;
  /// The token after those that spell `Words`, or null if these do not.
  const Token *skip(const Token *First,
                    llvm::ArrayRef<llvm::StringRef> Words) const;
  /// Whether whatever is compiled with `Inner` is compiled with `Outer`.
  bool encloses(const Token &Outer, const Token &Inner) const;
  /// The `#` of the first conditional directive between the two, or null.
  const Token *conditionalBetween(const Token *First, const Token *Last) const;

  uint32_t lineOf(size_t Offset) const;
  size_t startOfLine(size_t Offset) const;
  /// Before its line ending.
  size_t endOfLine(size_t Offset) const;
  llvm::StringRef indentAt(size_t Offset) const;
  bool startsLine(const Token &T) const;
  /// The end of the token, or of the comments that follow it on its line.
  size_t endWithComments(const Token &T) const;
  /// The text from the start of one token to the end of another.
  llvm::StringRef text(const Token &First, const Token &Last) const;

  const std::string Path;
  const SourceText &Source;

private:
  void lex();
  void findDirectives();

  std::vector<Token> Tokens;
  std::vector<Token> Comments;
  /// The indices of the tokens that start one.
  std::vector<size_t> Directives;
  std::vector<const Token *> Conditionals;
  std::vector<Include> Includes;
  /// By branch, the one around it.
  std::vector<unsigned> OuterBranch = {0};
};

} // namespace samedev::fix

#endif // SAMEDEV_TOOL_FIX_LEXEDFILE_H
