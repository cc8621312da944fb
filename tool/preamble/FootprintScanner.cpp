#include "tool/preamble/FootprintScanner.h"
#include "checks/frontend/extract/SkippedRegions.h"
#include "tool/files/Paths.h"
#include "tool/preamble/MacroUses.h"
#include "tool/text/Lexing.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include <map>

using namespace clang;
using namespace llvm;
namespace directives = clang::dependency_directives_scan;

namespace samedev {

namespace {

/// The project's files are lexed in full, for the names that they use.
class LibraryDirectives final : public DependencyDirectivesGetter {
public:
  LibraryDirectives(HeaderIndex &Headers, SourceManager &Sources)
      : Headers(Headers), Sources(Sources) {}

  std::unique_ptr<DependencyDirectivesGetter> cloneFor(FileManager &) override {
    return std::make_unique<LibraryDirectives>(Headers, Sources);
  }

  std::optional<ArrayRef<directives::Directive>>
  operator()(FileEntryRef File) override {
    if (!EnteringLibrary)
      return std::nullopt;
    const auto &Directives = read(File).Directives;
    return Directives.empty() ? std::nullopt
                              : std::optional(ArrayRef(Directives));
  }

  const HeaderIndex::Entry &read(FileEntryRef File) {
    const HeaderIndex::Entry *&Known = Entries[File];
    if (!Known)
      Known =
          &Headers.get(File.getName(),
                       Sources.getMemoryBufferForFileOrFake(File).getBuffer());
    return *Known;
  }

  bool EnteringLibrary = false;

private:
  HeaderIndex &Headers;
  SourceManager &Sources;
  DenseMap<FileEntryRef, const HeaderIndex::Entry *> Entries;
};

class FootprintRecorder final : public PPCallbacks {
public:
  FootprintRecorder(Preprocessor &PP, LibraryDirectives &Library,
                    const CompileFlags &Flags, Footprint &FP)
      : PP(PP), Sources(PP.getSourceManager()), Library(Library), Flags(Flags),
        FP(FP) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef SearchPath, StringRef,
                          const clang::Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {

    Library.EnteringLibrary = File && SrcMgr::isSystem(Kind);
    if (!Library.EnteringLibrary)
      return;
    if (Sources.isInSystemHeader(Hash)) {
      // A file that a system header includes counts as one, wherever it lies.
      if (is_contained(Flags.Folders, SearchPath) ||
          is_contained(Flags.QuoteFolders, SearchPath))
        FP.Shadows = true;
    } else {
      Steps.push_back(
          {{("#include <" + Name + ">").str(), &Library.read(*File), ""},
           File});
    }
  }

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
    if (Reason != LexedFileChangeReason::EnterFile || !SrcMgr::isSystem(Kind) ||
        !Entry)
      return;
    const LibraryHeader &Entered = Library.read(*Entry);
    if (FP.Headers.insert(&Entered).second)
      Order.push_back(&Entered);
    for (const auto &[Name, Changes] : Changed)
      if (Entered.mentions(Name)) {
        FP.Altered.insert(&Entered);
        keepChanges(Name);
      }
  }

  void MacroDefined(const Token &Name,
                    const MacroDirective *Definition) override {
    if (!isProjects(Name.getLocation()))
      return;
    const MacroInfo &Macro = *Definition->getMacroInfo();
    noteChange(Name, "#define " +
                         Lexer::getSourceText(CharSourceRange::getTokenRange(
                                                  Macro.getDefinitionLoc(),
                                                  Macro.getDefinitionEndLoc()),
                                              Sources, PP.getLangOpts()));
  }

  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    if (isProjects(Name.getLocation()))
      noteChange(Name, "#undef " + Name.getIdentifierInfo()->getName());
  }

  void If(SourceLocation At, SourceRange, ConditionValueKind) override {
    noteTest(At);
  }
  void Elif(SourceLocation At, SourceRange, ConditionValueKind,
            SourceLocation) override {
    noteTest(At);
  }
  void Ifdef(SourceLocation At, const Token &,
             const MacroDefinition &) override {
    noteTest(At);
  }
  void Ifndef(SourceLocation At, const Token &,
              const MacroDefinition &) override {
    noteTest(At);
  }
  using PPCallbacks::Elifdef;
  using PPCallbacks::Elifndef;
  void Elifdef(SourceLocation At, const Token &,
               const MacroDefinition &) override {
    noteTest(At);
  }
  void Elifndef(SourceLocation At, const Token &,
                const MacroDefinition &) override {
    noteTest(At);
  }

  void noteToken(const Token &Current, const Token &Next) {
    const IdentifierInfo *Name =
        Current.isAnnotation() ? nullptr : Current.getIdentifierInfo();
    if (Name && !Name->hasMacroDefinition() &&
        isProjects(Sources.getExpansionLoc(Current.getLocation())))
      noteFreeName(Name->getName(), Next.is(tok::l_paren));
  }

  void finish() {
    // Changes that no earlier header could notice go first, which makes more
    // sources open alike.
    const bool ChangesGoFirst = none_of(Steps, [&](const Recorded &Each) {
      return Each.IsKept &&
             any_of(ArrayRef(Order).take_front(Each.HeadersBefore),
                    [Name = hashName(Each.What.Macro)](const LibraryHeader *H) {
                      return H->mentions(Name);
                    });
    });
    std::ptrdiff_t Changes = 0;
    for (Recorded &Each : Steps) {
      if (Each.IsKept)
        FP.Steps.insert(ChangesGoFirst ? FP.Steps.begin() + Changes++
                                       : FP.Steps.end(),
                        std::move(Each.What));
      // A header without a guard may be meant to be read at its own place.
      else if (Each.File &&
               PP.getHeaderSearchInfo().isFileMultipleIncludeGuarded(
                   *Each.File))
        FP.Steps.push_back(std::move(Each.What));
    }
  }

private:
  struct Recorded {
    Step What;
    OptionalFileEntryRef File;
    size_t HeadersBefore = 0;
    bool IsKept = false;
  };

  bool isProjects(SourceLocation At) const {
    return !Sources.isInSystemHeader(At) &&
           Sources.getFileEntryRefForID(Sources.getFileID(At));
  }

  void noteChange(const Token &Name, const Twine &Directive) {
    const StringRef Macro = Name.getIdentifierInfo()->getName();
    Changed[hashName(Macro)].push_back(Steps.size());
    Steps.push_back(
        {{Directive.str(), nullptr, Macro.str()}, std::nullopt, Order.size()});
  }

  /// Keeps the changes made so far to a macro, and to those that it expands to.
  void keepChanges(uint64_t Name) {
    const auto Found = Changed.find(Name);
    if (Found == Changed.end())
      return;
    for (const size_t Index : Found->second)
      if (!std::exchange(Steps[Index].IsKept, true))
        forEachIdentifier(Steps[Index].What.Directive, [&](StringRef Inner) {
          keepChanges(hashName(Inner));
        });
  }

  void noteTest(SourceLocation Keyword) {
    if (!isProjects(Keyword))
      return;
    const auto [File, Offset] = Sources.getDecomposedLoc(Keyword);
    const StringRef Rest = Sources.getBufferData(File).drop_front(Offset);
    bool IsKeyword = true;
    forEachToken(Rest, [&](const RawToken &Each) {
      if (!std::exchange(IsKeyword, false) && Each.StartsLine)
        return false;
      if (Each.Kind == tok::raw_identifier && !PP.isMacroDefined(Each.Text))
        noteFreeName(Each.Text, /*MayBeCall=*/true);
      return true;
    });
  }

  void noteFreeName(StringRef Name, bool MayBeCall) {
    FP.FreeNames.insert(Name);
    if (MayBeCall)
      FP.FreeNames.insert((Name + "(").str());
  }

  Preprocessor &PP;
  const SourceManager &Sources;
  LibraryDirectives &Library;
  const CompileFlags &Flags;
  Footprint &FP;
  std::vector<Recorded> Steps;

  /// The library headers in the order of their first reading.
  std::vector<const LibraryHeader *> Order;
  /// For each macro that the project has changed, the steps that did so.
  std::map<uint64_t, std::vector<size_t>> Changed;
};

class ScanAction final : public PreprocessorFrontendAction {
public:
  ScanAction(HeaderIndex &Headers, const CompileFlags &Flags, bool WantsMacros)
      : Headers(Headers), Flags(Flags), WantsMacros(WantsMacros) {}

  Footprint run(Expected<std::unique_ptr<CompilerInstance>> Compiler) {
    // A rejected flag is reported by the parse.
    if (!Compiler) {
      consumeError(Compiler.takeError());
      return {};
    }
    (*Compiler)->ExecuteAction(*this);
    FP.HasErrors = (*Compiler)->getDiagnostics().hasErrorOccurred();

    return std::move(FP);
  }

protected:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    Library.emplace(Headers, PP.getSourceManager());
    PP.setDependencyDirectivesGetter(*Library);
    auto Callbacks =
        std::make_unique<FootprintRecorder>(PP, *Library, Flags, FP);
    FootprintRecorder &Record = *Callbacks;
    PP.addPPCallbacks(std::move(Callbacks));

    recordMacroUses(PP, Uses);
    // The parse will look at the macros in skipped conditions too.
    extract::SkippedRegions::watch(PP);

    PP.IgnorePragmas();
    PP.EnterMainSourceFile();
    Token Next;
    for (PP.Lex(Next); Next.isNot(tok::eof);) {
      const Token Current = Next;
      PP.Lex(Next);
      Record.noteToken(Current, Next);
    }
    Record.finish();
    append_range(FP.Usage.Macros, make_first_range(Uses));
    for (const LibraryHeader *Each : FP.Headers)
      FP.Usage.Headers.push_back(Each->Id);
    sort(FP.Usage.Headers);

    if (!WantsMacros)
      return;
    for (const auto &[Name, State] : PP.macros())
      if (const MacroInfo *Macro = PP.getMacroInfo(Name))
        FP.Macros.insert(
            (Name->getName() + (Macro->isFunctionLike() ? "(" : "")).str());
  }

private:
  HeaderIndex &Headers;
  const CompileFlags &Flags;
  bool WantsMacros;
  std::optional<LibraryDirectives> Library;
  MacroUses Uses;
  Footprint FP;
};

} // namespace

Footprint FootprintScanner::scanPreamble(const CompileFlags &Flags,
                                         StringRef Text) {
  return ScanAction(Headers, Flags, /*WantsMacros=*/true)
      .run(Compilers.createForText(Flags, Text));
}

Footprint FootprintScanner::scanSource(const Unit &Source) {
  return ScanAction(Headers, Source.Flags, /*WantsMacros=*/false)
      .run(Compilers.create(Source));
}

} // namespace samedev
