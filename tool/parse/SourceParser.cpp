#include "tool/parse/SourceParser.h"
#include "checks/frontend/extract/Extract.h"
#include "checks/parsed/Fields.h"
#include "checks/support/Allocator.h"
#include "tool/compilation/BuildMacros.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

using namespace llvm;

namespace samedev {

/// An error that another way of parsing might avoid; empty if there is none.
static std::string findDoubtfulError(const ParsedFile &Facts) {
  if (Facts.Failed)
    return Facts.Failed->MissingHeader.empty() ? Facts.Failed->Error : "";
  for (const facts::Function &Function : Facts.Functions)
    if (Function.Kind == facts::FunctionKind::Broken)
      return Function.Error;
  return "";
}

ParsedFile SourceParser::extract(const Unit &Source) const {
  ParsedFile Result;
  Result.Path = Source.Path;
  if (const auto Text = Compilers.disk().getBufferForFile(Source.Path); !Text) {
    Result.Failed = {Text.getError().message()};
    return Result;
  }
  auto Compiler = Compilers.create(Source);
  if (!Compiler) {
    Result.Failed = {toString(Compiler.takeError())};
    return Result;
  }
  (*Compiler)->getFrontendOpts().SkipFunctionBodies = !FullParse;
  (*Compiler)->ExecuteAction(*createExtractAction(Result, Decls));
  // The action hears nothing of a parse that never began.
  if (!(*Compiler)->hasPreprocessor())
    Result.Failed = {"Clang could not start on it with these flags"};
  return Result;
}

bool SourceParser::retryWithSpareMacros(const Unit &Source,
                                        ParsedFile &Facts) const {
  if (Source.SpareMacros.empty() || findDoubtfulError(Facts).empty())
    return false;
  // They come first, so that the user's own flags still win.
  Unit Fuller = Source;
  Fuller.Flags.Macros.insert(Fuller.Flags.Macros.begin(),
                             Fuller.SpareMacros.begin(),
                             Fuller.SpareMacros.end());
  ParsedFile Second = extract(Fuller);
  if (Second.Failed || !findDoubtfulError(Second).empty())
    return false;
  Facts = std::move(Second);
  return true;
}

/// A build that is not known may lift PyTorch's ban on these operators, and an
/// error about the types gives that away.
bool SourceParser::retryWithHalfOperators(const Unit &Source,
                                          ParsedFile &Facts) const {
  const std::string Doubt = findDoubtfulError(Facts);
  if (Source.HasKnownFlags || !Source.isCuda() ||
      !(StringRef(Doubt).contains("__half") ||
        StringRef(Doubt).contains("__nv_bfloat16")))
    return false;
  Unit Relaxed = Source;
  for (const std::string &Flag : nvccMacros(""))
    llvm::erase(Relaxed.Flags.Macros, Flag);
  ParsedFile Second = extract(Relaxed);
  if (Second.Failed || findDoubtfulError(Second) == Doubt)
    return false;
  Facts = std::move(Second);
  return true;
}

ParseResult SourceParser::alone(const Unit &Source) const {
  preferHugePages(WholeParseMebibytes);
  DependencyRecorder &Disk = Compilers.disk();
  Disk.start(DependencyRecorder::Detail::Everything);
  ParseResult Result;
  ParsedFile Facts = extract(Source);
  // A narrowed parse that has an error is repeated in full anyway.
  const bool Retries = !Compilers.narrowing();
  if (Retries && retryWithSpareMacros(Source, Facts))
    Result.Remark += ", then with the macros that the build may define";
  if (Retries && retryWithHalfOperators(Source, Facts))
    Result.Remark += ", then with half-precision operators";
  Result.Facts = {encode(Prefixes, Facts)};

  std::vector<FileDependency> LibraryFiles;
  for (FileDependency &Each : Disk.dependencies())
    (Disk.isInLibrary(Each.Path) ? LibraryFiles : Result.OwnFiles)
        .push_back(std::move(Each));
  Result.LibraryFiles = {encode(Prefixes, LibraryFiles)};
  return Result;
}

/// Whether one of the sorted dependencies `Known` already says as much.
static bool isImplied(const FileDependency &Needed,
                      ArrayRef<FileDependency> Known) {
  if (binary_search(Known, Needed))
    return true;
  const FileDependency *Text =
      lower_bound(Known, FileDependency{Needed.Path, FileQuery::Contents, {}});
  return Needed.Query == FileQuery::Kind && Needed.Answer != absentAnswer() &&
         Text != Known.end() && Text->Path == Needed.Path &&
         Text->Query == FileQuery::Contents;
}

ParseResult SourceParser::onPreamble(const Unit &Source,
                                     const PreambleAssignment &Assignment,
                                     bool IsScanned) const {
  DependencyRecorder &Disk = Compilers.disk();
  Disk.start(DependencyRecorder::Detail::Everything);
  Expected<PreambleParse> Parse = extractOnPreamble(
      Source, *Assignment.Pch, Assignment.Usage, Compilers, Decls);
  if (!Parse)
    return {ParseResult::Rejected, toString(Parse.takeError())};
  for (const auto &[Use, Name] : Parse->Macros)
    if (!binary_search(Assignment.Usage.Macros, Use))
      return IsScanned
                 ? ParseResult{ParseResult::Rejected,
                               "it changes the macro '" + Name + "'"}
                 : ParseResult{ParseResult::Stale, "it uses '" + Name + "'"};
  if (IsScanned && Parse->Macros.size() != Assignment.Usage.Macros.size())
    return {ParseResult::Rejected, "it hides a macro"};
  if (std::string Doubt = findDoubtfulError(Parse->Facts);
      !Doubt.empty() && !Compilers.narrowing())
    return {ParseResult::Rejected, std::move(Doubt)};
  if (!Parse->LeakedDecl.empty())
    return {IsScanned ? ParseResult::Rejected : ParseResult::Stale,
            "it does not include the header of '" + Parse->LeakedDecl + "'"};

  // Only the scan looked for library headers in the project's folders.
  for (const FileDependency &Each : Assignment.Dependencies)
    if (Each.Query != FileQuery::Directives)
      Disk.note(Each);
  ParseResult Result = {ParseResult::Parsed,
                        "",
                        {encode(Prefixes, Parse->Facts)},
                        Disk.dependencies()};
  erase_if(Result.OwnFiles, [&](const FileDependency &Each) {
    return isImplied(Each, Assignment.Pch->Dependencies->Dependencies);
  });
  return Result;
}

} // namespace samedev
