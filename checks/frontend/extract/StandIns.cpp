#include "checks/frontend/extract/StandIns.h"
#include "checks/frontend/lower/Builder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace samedev::extract {

StandIns::StandIns(CompilerInstance &Compiler) : Compiler(Compiler) {
  // Of two definitions the later one holds.
  for (const auto &[Flag, IsUndefined] :
       Compiler.getPreprocessorOpts().Macros) {
    const auto [Name, Value] = StringRef(Flag).split('=');
    if (Value.ends_with(StandInMark))
      Macros.insert(Name);
    else
      Macros.erase(Name);
  }
}

StandIns &StandIns::watch(CompilerInstance &Compiler) {
  auto *Watcher = new StandIns(Compiler);
  Compiler.getPreprocessor().addPPCallbacks(
      std::unique_ptr<PPCallbacks>(Watcher));
  return *Watcher;
}

void StandIns::MacroExpands(const Token &Name,
                            const MacroDefinition & /*Macro*/,
                            SourceRange /*Range*/,
                            const MacroArgs * /*Arguments*/) {
  const StringRef Macro = Name.getIdentifierInfo()->getName();
  if (!Macros.contains(Macro))
    return;
  // The parser looks ahead, so a conditional may come after the body that it is
  // still in.
  const bool MayBeInBody =
      Compiler.hasSema() &&
      !Compiler.getPreprocessor().isParsingIfOrElifDirective();
  Uses.push_back(
      {Macro, Name.getLocation(),
       MayBeInBody ? Compiler.getSema().getCurFunctionDecl() : nullptr});
}

void StandIns::apply(Builder &B) const {
  for (const Use &Each : llvm::reverse(Uses)) {
    const facts::Caveat Doubt = {
        ("it depends on '" + Each.Macro +
         "', whose value is only known when the build runs")
            .str(),
        B.location(Each.Loc)};
    // A constant expression leaves no call behind.
    if (!Each.In || Each.In->isConstexpr()) {
      B.File.Doubt = Doubt;
      continue;
    }
    // Its instances and its lambdas lie there too.
    for (auto [Id, D] : B.lowered())
      if (Compiler.getSourceManager().isPointWithin(
              D->getLocation(), Each.In->getBeginLoc(), Each.In->getEndLoc()))
        B.File.Functions[Id].Doubt = Doubt;
  }
}

} // namespace samedev::extract
