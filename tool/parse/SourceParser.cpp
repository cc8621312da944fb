#include "tool/parse/SourceParser.h"
#include "checks/facts/Fields.h"
#include "checks/frontend/extract/Extract.h"
#include "tool/compilation/BuildMacros.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

using namespace llvm;

namespace samedev {

/// An error that another way of parsing might avoid; empty if there is none.
static std::string findDoubtfulError(const facts::FileFacts &Facts) {
  if (Facts.Failed)
    return Facts.Failed->MissingHeader.empty() ? Facts.Failed->Error : "";
  for (const facts::Function &Function : Facts.Functions)
    if (Function.Kind == facts::FunctionKind::Broken)
      return Function.Error;
  return "";
}

facts::FileFacts SourceParser::extract(const Unit &Source) const {
  facts::FileFacts Result;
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
  (*Compiler)->ExecuteAction(*createExtractAction(Result, Declared));
  // The action hears nothing of a parse that never began.
  if (!(*Compiler)->hasPreprocessor())
    Result.Failed = {"Clang could not start on it with these flags"};
  return Result;
}

bool SourceParser::retryWithSpareMacros(const Unit &Source,
                                        facts::FileFacts &Facts) const {
  if (Source.SpareMacros.empty() || findDoubtfulError(Facts).empty())
    return false;
  // They come first, so that the user's own flags still win.
  Unit Fuller = Source;
  Fuller.Flags.Macros.insert(Fuller.Flags.Macros.begin(),
                             Fuller.SpareMacros.begin(),
                             Fuller.SpareMacros.end());
  facts::FileFacts Second = extract(Fuller);
  if (Second.Failed || !findDoubtfulError(Second).empty())
    return false;
  Facts = std::move(Second);
  return true;
}

/// Builds lift PyTorch's ban on these operators in too many ways to tell from
/// their scripts, but an error about the types gives it away.
bool SourceParser::retryWithHalfOperators(const Unit &Source,
                                          facts::FileFacts &Facts) const {
  const std::string Doubt = findDoubtfulError(Facts);
  if (Source.IsListed || !Source.isCuda() ||
      !(StringRef(Doubt).contains("__half") ||
        StringRef(Doubt).contains("__nv_bfloat16")))
    return false;
  Unit Relaxed = Source;
  for (const std::string &Flag : nvccMacros(""))
    llvm::erase(Relaxed.Flags.Macros, Flag);
  facts::FileFacts Second = extract(Relaxed);
  if (Second.Failed || findDoubtfulError(Second) == Doubt)
    return false;
  Facts = std::move(Second);
  return true;
}

Attempt SourceParser::alone(const Unit &Source) const {
  Recorder &Disk = Compilers.disk();
  Disk.start(Recorder::Detail::Everything);
  Attempt Result;
  facts::FileFacts Facts = extract(Source);
  if (retryWithSpareMacros(Source, Facts))
    Result.Remark += ", then with the macros that setup.py names";
  if (retryWithHalfOperators(Source, Facts))
    Result.Remark += ", then with half-precision operators";
  Result.Facts = {encode(Prefixes, Facts)};

  std::vector<Probe> Library;
  for (Probe &Each : Disk.probes())
    (Disk.isInLibrary(Each.Path) ? Library : Result.Own)
        .push_back(std::move(Each));
  Result.Library = {encode(Prefixes, Library)};
  return Result;
}

/// Whether one of the sorted probes `Known` already says as much.
static bool isImplied(const Probe &Asked, ArrayRef<Probe> Known) {
  if (binary_search(Known, Asked))
    return true;
  const Probe *Text =
      lower_bound(Known, Probe{Asked.Path, Question::Contents, {}});
  return Asked.Asked == Question::Kind && Asked.Answer != absentAnswer() &&
         Text != Known.end() && Text->Path == Asked.Path &&
         Text->Asked == Question::Contents;
}

Attempt SourceParser::onPreamble(const Unit &Source, const Route &Way,
                                 bool IsScanned) const {
  Recorder &Disk = Compilers.disk();
  Disk.start(Recorder::Detail::Everything);
  Expected<PreambleParse> Parse =
      extractOnPreamble(Source, *Way.Base, Way.Seen, Compilers, Declared);
  if (!Parse)
    return {Attempt::Doubted, toString(Parse.takeError())};
  for (const auto &[Use, Name] : Parse->Macros)
    if (!binary_search(Way.Seen.Macros, Use))
      return IsScanned ? Attempt{Attempt::Doubted,
                                 "it changes the macro '" + Name + "'"}
                       : Attempt{Attempt::Strayed, "it uses '" + Name + "'"};
  if (IsScanned && Parse->Macros.size() != Way.Seen.Macros.size())
    return {Attempt::Doubted, "it hides a macro"};
  if (std::string Doubt = findDoubtfulError(Parse->Facts); !Doubt.empty())
    return {Attempt::Doubted, std::move(Doubt)};
  if (!Parse->Trespass.empty())
    return {Attempt::Doubted,
            "it does not include the header of '" + Parse->Trespass + "'"};

  // Only the scan looked for library headers in the project's folders.
  for (const Probe &Each : Way.Probes)
    if (Each.Asked != Question::Directives)
      Disk.note(Each);
  Attempt Result = {
      Attempt::Parsed, "", {encode(Prefixes, Parse->Facts)}, Disk.probes()};
  erase_if(Result.Own, [&](const Probe &Each) {
    return isImplied(Each, Way.Base->Probes->Probes);
  });
  return Result;
}

} // namespace samedev
