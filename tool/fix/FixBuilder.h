// Gathers one fix's edits to one file, and lays new code out like the old.

#ifndef SAMEDEV_TOOL_FIX_FIXBUILDER_H
#define SAMEDEV_TOOL_FIX_FIXBUILDER_H

#include "checks/report/Report.h"
#include "tool/fix/LexedFile.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace samedev::fix {

struct Line {
  /// How many blocks deep it is, within the new code.
  unsigned Depth = 0;
  /// A line that is too long is broken between these.
  std::vector<std::string> Parts;
};

using Lines = std::vector<Line>;

/// A place between two statements.
struct Gap {
  /// The last token before it.
  const Token *After = nullptr;
  /// The first token of a statement next to it.
  const Token *Beside = nullptr;
};

class FixBuilder {
public:
  /// `FindsRuntime` says whether the project's build finds <samedev/torch.h>.
  /// It must outlive the builder.
  FixBuilder(const LexedFile &File, llvm::function_ref<bool()> FindsRuntime)
      : File(File), FindsRuntime(FindsRuntime) {}

  void replace(size_t From, size_t To, std::string Text);
  void insert(size_t Offset, std::string Text) {
    replace(Offset, Offset, std::move(Text));
  }
  void insertLines(Gap Where, const Lines &Code);
  /// Continues the list whose last token is `Last`.
  void appendArguments(const Token &Last,
                       llvm::ArrayRef<std::string> Arguments);

  /// Before the body's first statement, or after the checks that it starts
  /// with. Never in a conditional that the body's brace is not in.
  std::optional<Gap> topOf(const plan::Body &In, bool AfterChecks) const;
  /// `Wanted`, with a number if the function has that name already.
  std::string unusedName(const plan::Body &In, llvm::StringRef Wanted) const;

  // Includes.cpp

  /// Makes sure that `Header` is included before `Use`, unless one of the
  /// `Providers` is. Returns whether there was a place for it.
  bool include(llvm::StringRef Header,
               llvm::ArrayRef<llvm::StringRef> Providers, const Token &Use);

  /// The same for the one-line check. Unless the build finds its header, that
  /// is the nearest copy above the file, or else a new one beside it.
  bool includeRuntime(const Token &Use);

  Fix finish(std::string Title, bool IsSafe);

  const LexedFile &File;

private:
  size_t width() const;

  Position positionOf(size_t Offset) const;
  void suggest(size_t Offset, std::string Text);
  bool addInclude(llvm::StringRef Header,
                  llvm::ArrayRef<llvm::StringRef> Providers, const Token &Use);

  llvm::function_ref<bool()> FindsRuntime;
  Fix Result;
};

} // namespace samedev::fix

#endif // SAMEDEV_TOOL_FIX_FIXBUILDER_H
