#include "checks/frontend/extract/SkippedRegions.h"
#include "checks/frontend/lower/Builder.h"
#include "checks/model/Backends.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace clang;

namespace samedev::extract {

SkippedRegions::SkippedRegions(Preprocessor &PP)
    : PP(PP), Sources(PP.getSourceManager()) {
  for (const auto &[Name, IsUndefined] : PP.getPreprocessorOpts().Macros)
    if (IsUndefined)
      Undefined.insert(Name);
}

SkippedRegions &SkippedRegions::watch(Preprocessor &PP) {
  auto *Watcher = new SkippedRegions(PP);
  PP.addPPCallbacks(std::unique_ptr<PPCallbacks>(Watcher));
  return *Watcher;
}

bool SkippedRegions::isOpen(StringRef Macro) const {
  return !Undefined.contains(Macro) && !isFixedForCuda(Macro) &&
         (!Derived.contains(Macro) || Derived.lookup(Macro));
}

void SkippedRegions::LexedFileChanged(FileID Id, LexedFileChangeReason Reason,
                                      SrcMgr::CharacteristicKind Kind,
                                      FileID /*Before*/,
                                      SourceLocation /*Loc*/) {
  if (Reason == LexedFileChangeReason::EnterFile && !SrcMgr::isSystem(Kind))
    ++Files[Sources.getFileEntryForID(Id)].Inclusions;
}

void SkippedRegions::MacroUndefined(const Token &Name,
                                    const MacroDefinition & /*Macro*/,
                                    const MacroDirective * /*Undefinition*/) {
  if (!Sources.isInSystemHeader(Name.getLocation()))
    Undefined.insert(nameOf(Name));
}

SkippedRegions::File &SkippedRegions::read(FileID Id) {
  File &Text = Files[Sources.getFileEntryForID(Id)];
  if (!Text.Branches.empty())
    return Text;
  Text.Lines = lexLines(PP, Id);
  std::vector<Branch *> Open = {&Text.Branches.emplace_back()};
  for (const RawLine &Line : Text.Lines)
    switch (Line.directive()) {
    case tok::pp_if:
    case tok::pp_ifdef:
    case tok::pp_ifndef:
      Open.push_back(&Text.Branches.emplace_back(Branch{&Line, Open.back()}));
      break;
    case tok::pp_elif:
    case tok::pp_elifdef:
    case tok::pp_elifndef:
    case tok::pp_else:
      if (Branch *Last = Open.back(); Last->Outer)
        Open.back() =
            &Text.Branches.emplace_back(Branch{&Line, Last->Outer, Last});
      break;
    case tok::pp_endif:
      if (Open.size() > 1)
        Open.pop_back();
      break;
    default:
      Open.back()->Lines.push_back(&Line);
    }
  return Text;
}

void SkippedRegions::SourceRangeSkipped(SourceRange Range, SourceLocation End) {
  const auto [Id, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  if (Sources.isInSystemHeader(Range.getBegin()) ||
      !Sources.getFileEntryForID(Id))
    return;
  std::vector<Branch *> Skipped;
  for (Branch &Each : llvm::drop_begin(read(Id).Branches))
    if (const unsigned At =
            Sources.getFileOffset(Each.Directive->Tokens[1].getLocation());
        At >= Begin && At < Sources.getFileOffset(End)) {
      ++Each.Skips;
      Skipped.push_back(&Each);
    }
  visit(Skipped, {});
}

void SkippedRegions::visit(ArrayRef<Branch *> Skipped,
                           ArrayRef<Requirement> Above) {
  // What it takes to enter each branch. Nothing if no build can.
  std::map<const Branch *, std::optional<std::vector<Requirement>>> Paths;
  for (Branch *Each : Skipped) {
    auto &Path = Paths[Each];
    Path = Paths.contains(Each->Outer) ? Paths[Each->Outer] : Above.vec();
    Definitions Wanted;
    if (Path) {
      for (const Branch *B = Each; B && B->Directive; B = B->Previous)
        if (B->Directive->directive() != tok::pp_else)
          Path->push_back({B->Directive, /*Holds=*/B == Each});
      Wanted = findDefinitions(PP, *Path,
                               [&](StringRef Name) { return isOpen(Name); });
    }
    if (Wanted.empty())
      Path.reset();

    std::vector<Token> Code;
    for (const RawLine *Line : Each->Lines) {
      const tok::PPKeywordKind Kind = Line->directive();
      if (Kind == tok::pp_define && !Line->operands().empty()) {
        Derived[nameOf(Line->operands().front())] |= Path.has_value();
        llvm::append_range(Code, Line->operands().drop_front());
      } else if (Kind == tok::pp_include && Path) {
        visitInclude(*Line, *Path);
      } else if (Kind == tok::pp_not_keyword) {
        llvm::append_range(Code, Line->Tokens);
      }
    }
    if (Path && Each->Sites.First.isInvalid()) {
      Each->Sites = findSites(PP, Code);
      Each->Wanted = std::move(Wanted);
      Each->Code = std::move(Code);
    }
  }
}

void SkippedRegions::visitInclude(const RawLine &Line,
                                  ArrayRef<Requirement> Above) {
  std::string Written;
  for (const Token &Each : Line.operands())
    Written += PP.getSpelling(Each);
  const StringRef Name = StringRef(Written).trim("<>\"");
  if (Name.empty() || Name.size() + 2 != Written.size())
    return;
  const SourceLocation At = Line.Tokens.front().getLocation();
  const OptionalFileEntryRef Includer =
      Sources.getFileEntryRefForID(Sources.getFileID(At));
  HeaderSearch &Headers = PP.getHeaderSearchInfo();
  ConstSearchDirIterator Folder = nullptr;
  const OptionalFileEntryRef Header = Headers.LookupFile(
      Name, At, /*isAngled=*/Written.front() == '<', /*FromDir=*/nullptr,
      &Folder, {{Includer, Includer->getDir()}}, /*SearchPath=*/nullptr,
      /*RelativePath=*/nullptr, /*RequestingModule=*/nullptr,
      /*SuggestedModule=*/nullptr, /*IsMapped=*/nullptr,
      /*IsFrameworkFound=*/nullptr);
  if (!Header || SrcMgr::isSystem(Headers.getFileDirFlavor(*Header)))
    return;
  File &Text = Files[&Header->getFileEntry()];
  if (Text.Inclusions != 0 || std::exchange(Text.IsVisitedAsSkipped, true))
    return;
  read(PP.getSourceManager().createFileID(*Header, At, SrcMgr::C_User));
  visit(llvm::to_vector(llvm::make_pointer_range(Text.Branches)), Above);
}

std::vector<Token> SkippedRegions::parsedCode(SourceRange Range) {
  const auto [Id, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  const unsigned End = Sources.getFileOffset(Range.getEnd());
  const File &Text = read(Id);
  std::vector<Token> Code;
  for (const Branch &Each : Text.Branches)
    for (const RawLine *Line : Each.Lines)
      for (const Token &Word : Line->Tokens)
        if (const unsigned At = Sources.getFileOffset(Word.getLocation());
            At >= Begin && At < End && Line->Tokens[0].isNot(tok::hash) &&
            (Each.Skips == 0 || Each.Skips < Text.Inclusions))
          Code.push_back(Word);
  return Code;
}

const Token *SkippedRegions::findLaunchingCall(ArrayRef<Token> Code,
                                               const Bodies &Functions,
                                               llvm::StringSet<> &Tried) {
  for (const auto &[Name, Next] :
       llvm::zip(Code, Code.drop_front(Code.empty() ? 0 : 1))) {
    const auto Callee = Functions.find(nameOf(Name));
    if (Callee == Functions.end() || !Next.isOneOf(tok::l_paren, tok::less) ||
        !Tried.insert(Callee->first()).second)
      continue;
    for (const SourceRange Body : Callee->second)
      if (const std::vector<Token> Inner = parsedCode(Body);
          findSites(PP, Inner).Launches != 0 ||
          findLaunchingCall(Inner, Functions, Tried))
        return &Name;
  }
  return nullptr;
}

static std::vector<std::string> flagsFor(const Definitions &Wanted) {
  std::vector<std::string> Flags;
  for (const auto &[Name, Value] : Wanted)
    Flags.push_back(("-D" + Name).str() +
                    (Value == 1 ? "" : "=" + llvm::itostr(Value)));
  return Flags;
}

static std::string describe(const RawSites &Sites, const Definitions &Wanted) {
  std::vector<std::string> Names;
  for (const StringRef Name : llvm::make_first_range(Wanted))
    Names.push_back(("'" + Name + "'").str());
  return llvm::formatv(
      "{0} is skipped because nothing defines {1}; pass '{2}' after '--' or in "
      "the settings' 'flags', or '-U{3}' if no build defines it",
      Sites.Registers && Sites.Launches == 0 ? "a registration" : "a launch",
      llvm::join(Names, " and "), llvm::join(flagsFor(Wanted), " "),
      Wanted.begin()->first);
}

/// The names that the code calls, or takes the address of, on no object.
static std::vector<std::string> functionsNamed(ArrayRef<Token> Code) {
  std::set<std::string> Names;
  for (size_t At = 0; At + 1 < Code.size(); ++At) {
    // After a type, a name is being declared.
    const bool IsUse =
        At == 0 || (!Code[At - 1].isOneOf(
                       tok::period, tok::arrow, tok::greater, tok::identifier,
                       tok::kw_void, tok::kw_int, tok::kw_bool, tok::kw_float));
    if (IsUse && !nameOf(Code[At]).empty() &&
        (Code[At + 1].isOneOf(tok::l_paren, tok::less) ||
         (At != 0 && Code[At - 1].is(tok::amp))))
      Names.insert(nameOf(Code[At]).str());
  }
  return {Names.begin(), Names.end()};
}

void SkippedRegions::apply(Builder &B, ArrayRef<const Decl *> Declarations) {
  Bodies Functions;
  for (const Decl *D : Declarations)
    if (const auto *F = dyn_cast<FunctionDecl>(D);
        F && F->getIdentifier() && F->doesThisDeclarationHaveABody() &&
        !isDeviceCode(*F) && F->getBody())
      Functions[F->getName()].push_back(
          Sources.getExpansionRange(F->getBody()->getSourceRange())
              .getAsRange());

  const auto DirectiveOf = [&](const Branch &Each) {
    return Each.Directive ? B.location(Each.Directive->Tokens[0].getLocation())
                          : facts::Location();
  };
  std::vector<const Branch *> Missed;
  std::vector<const Branch *> Skipped;
  for (File &Text : llvm::make_second_range(Files))
    for (Branch &Each : Text.Branches) {
      if (Each.Directive && Each.Skips == Text.Inclusions)
        Skipped.push_back(&Each);
      if (Each.Wanted.empty() || Each.Skips != Text.Inclusions)
        continue;
      if (llvm::StringSet<> Tried; Each.Sites.First.isInvalid())
        if (const Token *Call = findLaunchingCall(Each.Code, Functions, Tried))
          Each.Sites.First = Call->getLocation();
      // What it calls may launch in another file.
      if (Each.Sites.First.isValid() || !functionsNamed(Each.Code).empty())
        Missed.push_back(&Each);
    }
  // The files are in no fixed order.
  std::ranges::sort(Skipped, {}, [](const Branch *Each) {
    return Each->Directive->Tokens[0].getLocation();
  });
  for (const Branch *Each : Skipped)
    B.File.SkippedBranches.push_back(DirectiveOf(*Each));
  const auto StartOf = [](const Branch *Each) {
    return Each->Sites.First.isValid() ? Each->Sites.First
                                       : Each->Code.front().getLocation();
  };
  llvm::sort(Missed, [&](const Branch *Left, const Branch *Right) {
    return StartOf(Left) < StartOf(Right);
  });
  for (const Branch *Each : Missed)
    B.File.Omissions.push_back(
        {B.location(StartOf(Each)), describe(Each->Sites, Each->Wanted),
         Each->Sites.Launches,
         Each->Sites.Registers ? std::vector<std::string>()
                               : functionsNamed(Each->Code),
         Each->Sites.First.isInvalid(), flagsFor(Each->Wanted),
         DirectiveOf(*Each).Line});
}

} // namespace samedev::extract
