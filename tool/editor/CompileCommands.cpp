#include "tool/editor/CompileCommands.h"
#include "tool/compiler/CompilerFactory.h"
#include "tool/files/AtomicFile.h"
#include "tool/files/Embedded.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/text/Strings.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

static constexpr StringLiteral OwnFolder = ".samedev";

/// They suit a parse that nobody watches.
static constexpr StringLiteral SilencingFlags[] = {"-w", "-fno-spell-checking",
                                                   "-fno-caret-diagnostics"};

static json::Object commandFor(const Unit &Source,
                               const CompilerFactory &Compilers,
                               StringRef Folder, const std::string &Headers) {
  json::Array Words{"clang++", "-fsyntax-only"};
  for (std::string Word : Compilers.arguments(Source)) {
    if (const size_t At = Word.find(EmbeddedHeaders); At != std::string::npos)
      Word.replace(At, EmbeddedHeaders.size(), Headers);
    if (!is_contained(SilencingFlags, Word))
      Words.push_back(validUtf8(Word));
  }
  return json::Object{{"directory", validUtf8(Folder)},
                      {"file", validUtf8(Source.Path)},
                      {"arguments", std::move(Words)}};
}

Expected<size_t> writeCompileCommands(StringRef Path, const Project &Proj) {
  const std::string File = canonicalPath(Path);
  if (const std::string Held = readOrEmpty(File);
      sys::fs::exists(File) &&
      !StringRef(Held).contains(("/" + OwnFolder + "/include").str()))
    return createStringError(
        "'" + displayPath(File) +
        "' is not one that samedev wrote\n"
        "remove it or the link to it, or name another file with -o");

  const StringRef Folder = sys::path::parent_path(File);
  const std::string SupportFolder = joinPath(Folder, OwnFolder);
  if (Error Failure = writeFile(joinPath(SupportFolder, ".gitignore"), "*\n"))
    return Failure;
  for (const auto &[Name, Contents] : embeddedFiles())
    if (Name.starts_with("include/"))
      if (Error Failure = writeFile(joinPath(SupportFolder, Name), Contents))
        return Failure;

  const PathPrefixMap None;
  const CompilerFactory Compilers(Proj.Tools, Proj.CompilerFolders, None);
  json::Array Commands;
  for (const Unit &Source : Proj.Units)
    if (!Source.Composed && Source.Id == Source.Path)
      Commands.push_back(commandFor(Source, Compilers, Folder,
                                    joinPath(SupportFolder, "include")));
  const size_t Count = Commands.size();
  if (Error Failure = writeFile(
          File, formatv("{0:2}\n", json::Value(std::move(Commands))).str()))
    return Failure;
  return Count;
}

} // namespace samedev
