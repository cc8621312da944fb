#include "tool/preamble/MacroUses.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace samedev {

namespace {

class MacroUseRecorder final : public PPCallbacks {
public:
  MacroUseRecorder(const Preprocessor &PP, MacroUses &Uses)
      : PP(PP), Sources(PP.getSourceManager()), Uses(Uses) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef, StringRef,
                          StringRef, const clang::Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (isProjects(Hash)) {
      ++Includes;
      Noted.clear();
    }
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    note(Name, Macro);
  }
  void Defined(const Token &Name, const MacroDefinition &Macro,
               SourceRange) override {
    note(Name, Macro);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Macro) override {
    note(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Macro) override {
    note(Name, Macro);
  }
  using PPCallbacks::Elifdef;
  using PPCallbacks::Elifndef;
  void Elifdef(SourceLocation, const Token &Name,
               const MacroDefinition &Macro) override {
    note(Name, Macro);
  }
  void Elifndef(SourceLocation, const Token &Name,
                const MacroDefinition &Macro) override {
    note(Name, Macro);
  }

private:
  bool isProjects(SourceLocation At) const {
    return At.isValid() && !Sources.isInSystemHeader(At) &&
           Sources.getFileEntryRefForID(
               Sources.getFileID(Sources.getExpansionLoc(At)));
  }

  void note(const Token &Name, const MacroDefinition &Definition) {
    const MacroInfo *Macro = Definition.getMacroInfo();
    if (!isProjects(Name.getLocation()))
      return;
    if (Macro && (Macro->isBuiltinMacro() || !Noted.insert(Macro).second ||
                  isProjects(Macro->getDefinitionLoc())))
      return;
    const StringRef Spelling = Name.getIdentifierInfo()->getName();
    std::string Use = (Twine(Includes) + " " + Spelling).str();
    if (Macro) {
      for (const IdentifierInfo *Parameter : Macro->params())
        Use += "," + Parameter->getName().str();
      Use += Macro->isFunctionLike() ? ")" : "=";
      for (const Token &Each : Macro->tokens())
        Use += " " + PP.getSpelling(Each);
    }
    Uses.try_emplace(llvm::xxh3_64bits(Use), Spelling);
  }

  const Preprocessor &PP;
  const SourceManager &Sources;
  MacroUses &Uses;
  uint32_t Includes = 0;
  /// Since the last include.
  llvm::DenseSet<const MacroInfo *> Noted;
};

} // namespace

void recordMacroUses(Preprocessor &PP, MacroUses &Uses) {
  PP.addPPCallbacks(std::make_unique<MacroUseRecorder>(PP, Uses));
}

} // namespace samedev
