#include "tool/compilation/Database.h"
#include "tool/files/JsonFile.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "tool/sources/SourceSearch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

static constexpr uint64_t MaxDatabaseMebibytes = 1024;

namespace {

struct JsonCommand {
  std::string Folder;
  std::string File;
  std::vector<std::string> Words;
};

// Argument-dependent lookup must find it beside the type.
// NOLINTNEXTLINE(llvm-prefer-static-over-anonymous-namespace)
bool fromJSON(const json::Value &Value, JsonCommand &Result, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  if (!Fields || !Fields.map("directory", Result.Folder) ||
      !Fields.map("file", Result.File))
    return false;
  if (Value.getAsObject()->get("arguments"))
    return Fields.map("arguments", Result.Words);
  std::string Line;
  if (!Fields.map("command", Line))
    return false;
  // CMake doubles each `$`, as if Make or Ninja were to read the command.
  for (size_t At = Line.find("\\$$"); At != std::string::npos;
       At = Line.find("\\$$", At + 1))
    Line.erase(At + 1, 1);
  Result.Words = splitCommand(Line);
  return true;
}

} // namespace

/// Launchers such as ccache come before the compiler, so it may be any word.
static std::string findToolkit(const JsonCommand &Compile) {
  for (const StringRef Word : Compile.Words)
    if (Word.ends_with("/bin/nvcc"))
      return joinPath(Compile.Folder, Word + "/../..");
  return "";
}

const DatabaseEntry *Database::find(StringRef Source) const {
  const auto It = Indexes.find(followLink(Source));
  return It == Indexes.end() ? nullptr : &Entries[It->second];
}

Expected<Database> readDatabase(StringRef Path, bool KeepsRepeats) {
  std::string File = canonicalPath(Path);
  if (sys::path::extension(File) != ".json" && !sys::fs::is_regular_file(File))
    File = joinPath(File, "compile_commands.json");
  const std::string Quoted = "'" + displayPath(File) + "'";

  Expected<std::string> Text = readText(File, MaxDatabaseMebibytes);
  if (!Text)
    return createStringError(
        "cannot read " + Quoted + ": " + toString(Text.takeError()) +
        "\nCMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON; without "
        "-p, samedev needs none");
  std::vector<JsonCommand> Commands;
  if (Error Failure = readJson(*Text, [&](const json::Value &Top) {
        json::Path::Root Where("commands");
        return fromJSON(Top, Commands, Where) ? Error::success()
                                              : Where.getError();
      }))
    return createStringError(Quoted + " is not a compilation database: " +
                             toString(std::move(Failure)));

  Database Result{File, {}, {}};
  for (JsonCommand &Compile : Commands) {
    // The compiler's `..` led out of the real folder, and not out of a link.
    Compile.Folder =
        canonicalPath(joinPath(sys::path::parent_path(File), Compile.Folder));
    std::string Source = resolveFolders(joinPath(Compile.Folder, Compile.File));
    if (!isSourceFile(Source) ||
        (!Result.Indexes.try_emplace(followLink(Source), Result.Entries.size())
              .second &&
         !KeepsRepeats))
      continue;
    const bool IsLost = !sys::fs::is_directory(Compile.Folder);
    auto Flags = readFlags(Compile.Words, Compile.Folder, UnknownFlags::Drop);
    if (!Flags)
      return createStringError(
          "in the command for '" + displayPath(Source) + "' in " + Quoted +
          ": " + toString(Flags.takeError()) +
          (IsLost ? "\nthe database is stale: '" + displayPath(Compile.Folder) +
                        "' is gone; write it again, or leave out -p"
                  : ""));
    Result.Entries.push_back({std::move(Source), std::move(*Flags),
                              findToolkit(Compile),
                              IsLost ? Compile.Folder : ""});
  }
  if (Result.Entries.empty())
    return createStringError(Quoted + " lists no C++ or CUDA source");
  return Result;
}

} // namespace samedev
