// Clang has this rule among its Microsoft extensions. Others of those change
// what valid code means, so they are on only from a template's `static` to the
// end of its declarator.

#include "checks/frontend/extract/StaticTemplates.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Token.h"

using namespace clang;

namespace samedev::extract {

StaticTemplates::StaticTemplates(CompilerInstance &Compiler)
    : Compiler(Compiler),
      IsAlwaysAccepted(Compiler.getLangOpts().MicrosoftExt) {}

void StaticTemplates::noteToken(const Token &Next) {
  // The parser acts on a declarator while it looks at the token after it.
  if (std::exchange(HasEnded, Next.isOneOf(tok::l_brace, tok::semi))) {
    Compiler.getLangOpts().MicrosoftExt = IsAlwaysAccepted;
    IsTemplate = false;
  }
  IsTemplate |= Next.is(tok::kw_template);
  if (IsTemplate && Next.is(tok::kw_static) &&
      !Compiler.getSourceManager().isInSystemHeader(Next.getLocation()))
    Compiler.getLangOpts().MicrosoftExt = true;
}

} // namespace samedev::extract
