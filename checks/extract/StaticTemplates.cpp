// Clang has this rule among its Microsoft extensions. Others of those change
// what valid code means, so they are on only from a template's `static` to the
// end of its declarator.

#include "checks/extract/StaticTemplates.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace samedev::extract {

namespace {

class DeclarationWatcher {
public:
  explicit DeclarationWatcher(CompilerInstance &Compiler)
      : Language(Compiler.getLangOpts()), Sources(Compiler.getSourceManager()) {
  }

  void operator()(const Token &Next) {
    // The parser acts on a declarator while it looks at the token after it.
    if (std::exchange(HasEnded, Next.isOneOf(tok::l_brace, tok::semi))) {
      Language.MicrosoftExt = false;
      IsTemplate = false;
    }
    IsTemplate |= Next.is(tok::kw_template);
    if (IsTemplate && Next.is(tok::kw_static) &&
        !Sources.isInSystemHeader(Next.getLocation()))
      Language.MicrosoftExt = true;
  }

private:
  LangOptions &Language;
  const SourceManager &Sources;
  bool IsTemplate = false;
  bool HasEnded = false;
};

} // namespace

void acceptStaticTemplates(CompilerInstance &Compiler) {
  if (!Compiler.getLangOpts().MicrosoftExt)
    Compiler.getPreprocessor().setTokenWatcher(DeclarationWatcher(Compiler));
}

} // namespace samedev::extract
