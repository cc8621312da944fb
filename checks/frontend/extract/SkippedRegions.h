// Finds the launches and registrations that the project's conditionals skip
// only because nothing defines a macro, as the real build may.

#ifndef SAMEDEV_CHECKS_FRONTEND_EXTRACT_SKIPPEDREGIONS_H
#define SAMEDEV_CHECKS_FRONTEND_EXTRACT_SKIPPEDREGIONS_H

#include "checks/frontend/extract/Conditions.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace clang {
class Decl;
} // namespace clang

namespace samedev::extract {

class Builder;

class SkippedRegions final : public clang::PPCallbacks {
public:
  /// The preprocessor owns the result.
  static SkippedRegions &watch(clang::Preprocessor &PP);

  /// Adds an omission for each region that no inclusion of its file entered.
  /// A call counts as a launch if it leads to one among `Declarations`.
  void apply(Builder &B, llvm::ArrayRef<const clang::Decl *> Declarations);

  /// The code that the parser got from one file, before macros were expanded.
  std::vector<clang::Token> parsedCode(clang::SourceRange Range);

  void LexedFileChanged(clang::FileID Id, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind Kind,
                        clang::FileID Before,
                        clang::SourceLocation Loc) override;
  void MacroUndefined(const clang::Token &Name,
                      const clang::MacroDefinition &Macro,
                      const clang::MacroDirective *Undefinition) override;
  void SourceRangeSkipped(clang::SourceRange Range,
                          clang::SourceLocation End) override;

private:
  /// The lines from one directive of a conditional up to the next.
  struct Branch {
    /// Null for the file as a whole.
    const RawLine *Directive = nullptr;
    const Branch *Outer = nullptr;
    const Branch *Previous = nullptr;
    /// Without those of inner branches.
    std::vector<const RawLine *> Lines = {};
    /// In how many of the file's inclusions it was skipped.
    unsigned Skips = 0;
    RawSites Sites = {};
    /// What would bring it in, if anything would, and its code in that case.
    Definitions Wanted = {};
    std::vector<clang::Token> Code = {};
  };

  struct File {
    unsigned Inclusions = 0;
    bool IsVisitedAsSkipped = false;
    std::vector<RawLine> Lines;
    /// In the order of the text.
    std::deque<Branch> Branches;
  };

  explicit SkippedRegions(clang::Preprocessor &PP);

  File &read(clang::FileID Id);
  void visit(llvm::ArrayRef<Branch *> Skipped,
             llvm::ArrayRef<Requirement> Above);
  void visitInclude(const RawLine &Line, llvm::ArrayRef<Requirement> Above);
  bool isOpen(llvm::StringRef Macro) const;

  using Bodies = llvm::StringMap<std::vector<clang::SourceRange>>;
  const clang::Token *findLaunchingCall(llvm::ArrayRef<clang::Token> Code,
                                        const Bodies &Functions,
                                        llvm::StringSet<> &Tried);

  clang::Preprocessor &PP;
  const clang::SourceManager &Sources;
  std::map<const clang::FileEntry *, File> Files;
  /// The macros that are known to be undefined on purpose.
  llvm::StringSet<> Undefined;
  /// For those that a skipped branch defines, whether a build can enter one.
  llvm::StringMap<bool> Derived;
};

} // namespace samedev::extract

#endif // SAMEDEV_CHECKS_FRONTEND_EXTRACT_SKIPPEDREGIONS_H
