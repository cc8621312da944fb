#include "checks/frontend/extract/RawCode.h"
#include "checks/model/Framework.h"
#include "checks/model/Model.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace samedev::extract {

using model::Effect;

tok::PPKeywordKind RawLine::directive() const {
  if (Tokens.size() < 2 || Tokens[0].isNot(tok::hash))
    return tok::pp_not_keyword;
  const IdentifierInfo *Name = Tokens[1].getIdentifierInfo();
  return Name ? Name->getPPKeywordID() : tok::pp_not_keyword;
}

std::vector<RawLine> lexLines(Preprocessor &PP, FileID File) {
  const SourceManager &Sources = PP.getSourceManager();
  // Chevrons mean a launch even where they would not compile.
  LangOptions Language = PP.getLangOpts();
  Language.CUDA = true;
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources, Language);
  std::vector<RawLine> Lines;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next)) {
    if (Next.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(Next);
    if (Lines.empty() || Next.isAtStartOfLine())
      Lines.emplace_back();
    Lines.back().Tokens.push_back(Next);
  }
  return Lines;
}

StringRef nameOf(const Token &Word) {
  return Word.is(tok::identifier) ? Word.getIdentifierInfo()->getName() : "";
}

static Effect effectOf(const Twine &Name) {
  static const facts::FileFacts Blank;
  facts::Function F;
  F.Name = Name.str();
  return model::effectOf(F, Blank);
}

static bool isWork(const Twine &Name) {
  return has(effectOf(Name), model::Property::IsWork);
}

/// Whether `Code` begins with the call of a library's function that launches
/// work, or with the name of a class that does.
static bool callsLibrary(ArrayRef<Token> Code) {
  std::string Name = nameOf(Code.consume_front()).str();
  for (; Code.size() > 1 && Code[0].is(tok::coloncolon);
       Code = Code.drop_front(2))
    Name.append("::").append(nameOf(Code[1]));
  if (Code.empty() || !Code[0].isOneOf(tok::l_paren, tok::less))
    return false;
  return isWork(Name) ||
         (StringRef(Name).contains("::") && isWork(Name + "::run"));
}

/// Whether `Code` begins with a registrar's method and its arguments.
static bool callsRegistrar(ArrayRef<Token> Code) {
  return Code.size() > 2 && Code[1].is(tok::l_paren) &&
         Code[2].isNot(tok::r_paren) &&
         llvm::is_contained({Effect::Register, Effect::RegisterProperty},
                            effectOf("<Registrar>::" + nameOf(Code[0])));
}

namespace {

class SiteFinder {
public:
  explicit SiteFinder(const Preprocessor &PP) : PP(PP) {}

  RawSites find(ArrayRef<Token> Code) {
    RawSites All;
    for (size_t At = 0; At < Code.size(); ++At) {
      const RawSites Here = findAt(Code, At);
      All.Launches += Here.Launches;
      All.Registers |= Here.Registers;
      if (All.First.isInvalid() && (All.Launches != 0 || All.Registers))
        All.First = Code[At].getLocation();
    }
    return All;
  }

private:
  RawSites findAt(ArrayRef<Token> Code, size_t At) {
    const auto Follows = [&](tok::TokenKind Kind, size_t Distance = 1) {
      return At >= Distance && Code[At - Distance].is(Kind);
    };
    if (Code[At].is(tok::lesslessless))
      return {Follows(tok::kw_operator) ? 0U : 1U, false, {}};
    if (Code[At].isNot(tok::identifier))
      return {};
    if (model::opensRegistration(nameOf(Code[At])))
      return {0, true, {}};
    if (Follows(tok::period) || Follows(tok::arrow))
      return {0, callsRegistrar(Code.drop_front(At)), {}};
    if (Follows(tok::coloncolon) && Follows(tok::identifier, 2))
      return {};
    if (callsLibrary(Code.drop_front(At)))
      return {1, false, {}};
    return findInMacro(*Code[At].getIdentifierInfo());
  }

  /// A macro that has been undefined since counts as it was.
  RawSites findInMacro(const IdentifierInfo &Name) {
    MacroDirective *Latest = PP.getLocalMacroDirectiveHistory(&Name);
    const MacroInfo *Macro = Latest ? Latest->getMacroInfo() : nullptr;
    if (!Macro || Macro->isBuiltinMacro() ||
        PP.getSourceManager().isInSystemHeader(Macro->getDefinitionLoc()))
      return {};
    // The blank entry ends a macro that names itself.
    if (const auto [Known, IsNew] = Macros.try_emplace(Macro); !IsNew)
      return Known->second;
    const RawSites Found = find(Macro->tokens());
    return Macros[Macro] = Found;
  }

  const Preprocessor &PP;
  llvm::DenseMap<const MacroInfo *, RawSites> Macros;
};

} // namespace

RawSites findSites(const Preprocessor &PP, ArrayRef<Token> Code) {
  return SiteFinder(PP).find(Code);
}

} // namespace samedev::extract
