// Makes each rule a clang-tidy check. The checks of one file share one answer
// of the engine, and each reports its own rule's part.

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "tool/text/SourceText.h"
#include "tool/tidy/Engine.h"
#include "tool/tidy/HostFlags.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace clang;
using namespace clang::tidy;
using namespace llvm;

namespace samedev::tidy {

static constexpr llvm::StringLiteral Prefix = "samedev-";
static constexpr llvm::StringLiteral RuleNames[] = {SAMEDEV_RULE_NAMES};

namespace {

/// What the checks of one file have in common.
struct SharedRun {
  const Preprocessor *PP = nullptr;
  /// The rules that the user named in full, which turns on an opt-in one.
  std::vector<std::string> NamedRules = {};
  std::optional<std::vector<Finding>> Findings = {};
  /// The edits that are spoken for, such as an include that two fixes need.
  std::set<std::tuple<bool, Position, std::string>> OfferedEdits = {};
};

} // namespace

/// clang-tidy works in the folder of the file's command, often the build's. So
/// a path in an option is taken from the nearest configuration file instead.
static std::string fromConfiguration(StringRef Option, StringRef Source) {
  for (StringRef Folder = sys::path::parent_path(Source);
       !Folder.empty() && sys::path::is_relative(Option);
       Folder = sys::path::parent_path(Folder))
    if (sys::fs::exists(Folder + "/.clang-tidy") ||
        sys::fs::exists(Folder + "/.clangd"))
      return (Folder + "/" + Option).str();
  return Option.str();
}

/// A file's checks are made, and run, by one thread.
static std::shared_ptr<SharedRun> runFor(const Preprocessor &PP) {
  thread_local std::weak_ptr<SharedRun> Latest;
  std::shared_ptr<SharedRun> Run = Latest.lock();
  if (!Run || Run->PP != &PP)
    Latest = Run = std::make_shared<SharedRun>(SharedRun{&PP});
  return Run;
}

namespace {

/// Turns a report's places into those of the front end.
class Locator {
public:
  explicit Locator(SourceManager &Sources) : Sources(Sources) {}

  /// Invalid if the file cannot be read.
  SourceLocation operator()(const Position &Where) const {
    const OptionalFileEntryRef File =
        Sources.getFileManager().getOptionalFileRef(Where.Path);
    if (!File)
      return {};
    const FileID Id = Sources.getOrCreateFileID(*File, SrcMgr::C_User);
    const std::optional<StringRef> Bytes = Sources.getBufferDataOrNone(Id);
    if (!Bytes)
      return {};
    return Sources.getComposedLoc(
        Id, SourceText(Bytes->str()).offsetOf(Where.Line, Where.Column));
  }

private:
  SourceManager &Sources;
};

class RuleCheck : public ClangTidyCheck {
public:
  RuleCheck(StringRef Name, ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Context(*Context),
        Rule(Name.drop_front(Prefix.size())),
        Shared("samedev", Context->getOptions().CheckOptions, Context),
        CacheDir(Shared.get("CacheDir", "")), Config(Shared.get("Config", "")),
        Strict(Shared.get("Strict", false)),
        UnsafeFixes(
            Options.get("UnsafeFixes", Shared.get("UnsafeFixes", false))) {}

  bool isLanguageVersionSupported(const LangOptions &Language) const override {
    return Language.CPlusPlus;
  }

  void storeOptions(ClangTidyOptions::OptionMap &Stored) override {
    Options.store(Stored, "UnsafeFixes", UnsafeFixes);
  }

  void registerPPCallbacks(const SourceManager & /*Sources*/, Preprocessor *PP,
                           Preprocessor * /*Modules*/) override {
    Run = runFor(*PP);
    SmallVector<StringRef> Globs;
    const std::string Checks = Context.getOptions().Checks.value_or("");
    SplitString(Checks, Globs, ", \t\r\n");
    if (is_contained(Globs, Prefix.str() + Rule))
      Run->NamedRules.push_back(Rule);
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void check(const ast_matchers::MatchFinder::MatchResult &Result) override {
    if (!Run->Findings)
      Run->Findings = consult(*Result.SourceManager);
    for (const Finding &Fault : *Run->Findings)
      if (Fault.Rule == Rule)
        report(Fault, Locator(*Result.SourceManager));
  }

private:
  /// Of the front ends, only clangd asks for this.
  bool isInEditor() const { return areDiagsSelfContained(); }

  std::vector<std::string> optionsFor(StringRef Path) const {
    std::vector<std::string> Words;
    if (!CacheDir.empty())
      Words.push_back("--cache-dir=" + fromConfiguration(CacheDir, Path));
    if (!Config.empty())
      Words.push_back("--config=" + fromConfiguration(Config, Path));
    if (Strict)
      Words.emplace_back("--strict");
    if (!Run->NamedRules.empty())
      Words.push_back("--extend-select=" + join(Run->NamedRules, ","));
    Words.emplace_back("--");
    append_range(Words,
                 hostFlags(*Run->PP, !isInEditor() && !Path.ends_with(".cu")));
    return Words;
  }

  std::vector<Finding> consult(const SourceManager &Sources) {
    const FileID Main = Sources.getMainFileID();
    const OptionalFileEntryRef File = Sources.getFileEntryRefForID(Main);
    if (!File)
      return {};
    SmallString<256> Path = File->getName();
    Sources.getFileManager().makeAbsolutePath(Path);
    // An editor's new file belongs to no project until it is first saved.
    if (!sys::fs::exists(Path))
      return {};
    Expected<EngineReply> Reply =
        askEngine({std::string(Path), Sources.getBufferData(Main),
                   optionsFor(Path), isInEditor()});
    const SourceLocation Top = Sources.getLocForStartOfFile(Main);
    if (!Reply) {
      diag(Top, "samedev did not check this file: %0")
          << toString(Reply.takeError());
      return {};
    }
    // The front end's own error says it better.
    if (!Reply->Failure.empty() &&
        !Run->PP->getDiagnostics().hasErrorOccurred())
      diag(Top, "samedev did not check all of this file, which it compiles as "
                "the last 'samedev check' did: %0")
          << Reply->Failure;
    return std::move(Reply->Findings);
  }

  /// Empty unless every edit has a place.
  std::vector<FixItHint> hintsFor(const Fix &Change, bool IsOnNote,
                                  const Locator &Locate) {
    std::vector<FixItHint> Hints;
    for (const Edit &Each : Change.Edits) {
      const auto Range =
          CharSourceRange::getCharRange(Locate(Each.From), Locate(Each.To));
      if (Range.isInvalid())
        return {};
      // clang-tidy makes all fixes together, and an editor one at a time.
      if (isInEditor() ||
          Run->OfferedEdits.emplace(IsOnNote, Each.From, Each.Text).second)
        Hints.push_back(FixItHint::CreateReplacement(Range, Each.Text));
    }
    return Hints;
  }

  void report(const Finding &Fault, const Locator &Locate) {
    const SourceLocation Where = Locate(Fault.Where);
    const std::optional<Fix> &Change = Fault.Fix;
    // `--fix` leaves a note's fix alone, and an editor shows the note's text.
    const bool IsOnNote =
        Change && (isInEditor() || (!Change->IsSafe && !UnsafeFixes));
    const std::vector<FixItHint> Hints =
        Change ? hintsFor(*Change, IsOnNote, Locate) : std::vector<FixItHint>();
    // clang-tidy would take an error for one of the compiler's, and make no
    // fix. Below a warning there are only notes on another diagnostic.
    const bool IsError = isInEditor() && Fault.Level == Severity::Error;
    diag(Where, "%0", IsError ? DiagnosticIDs::Error : DiagnosticIDs::Warning)
        << Fault.Message
        << (IsOnNote ? ArrayRef<FixItHint>() : ArrayRef(Hints));
    if (IsOnNote && !Hints.empty())
      diag(Where, "%0%select{ (unsafe)|}1", DiagnosticIDs::Note)
          << Change->Title << Change->IsSafe << Hints;
    for (const Note &Remark : Fault.Notes)
      if (const SourceLocation At = Locate(Remark.Where); At.isValid())
        diag(At, "%0", DiagnosticIDs::Note) << Remark.Message;
  }

  ClangTidyContext &Context;
  std::string Rule;
  /// The options of the whole run, which belong to no one check.
  OptionsView Shared;
  std::string CacheDir;
  std::string Config;
  bool Strict;
  bool UnsafeFixes;
  std::shared_ptr<SharedRun> Run;
};

class Module : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const StringRef Name : RuleNames)
      Factories.registerCheck<RuleCheck>((Prefix + Name).str());
  }
};

} // namespace

static const ClangTidyModuleRegistry::Add<Module> Registration(
    "samedev-module",
    "Proves that the ops of a PyTorch extension keep to one device.");

} // namespace samedev::tidy
