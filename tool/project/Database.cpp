#include "tool/project/Database.h"
#include "tool/project/Paths.h"
#include "tool/project/Sources.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

namespace {

struct Command {
  std::string Folder;
  std::string File;
  std::vector<std::string> Words;
};

// Argument-dependent lookup must find it beside the type.
// NOLINTNEXTLINE(llvm-prefer-static-over-anonymous-namespace)
bool fromJSON(const json::Value &Value, Command &Result, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  if (!Fields || !Fields.map("directory", Result.Folder) ||
      !Fields.map("file", Result.File))
    return false;
  if (Value.getAsObject()->get("arguments"))
    return Fields.map("arguments", Result.Words);
  std::string Line;
  if (!Fields.map("command", Line))
    return false;
  Result.Words = splitCommand(Line);
  return true;
}

} // namespace

/// Launchers such as ccache come before the compiler, so it may be any word.
static std::string findToolkit(const Command &Compile) {
  for (const StringRef Word : Compile.Words)
    if (Word.ends_with("/bin/nvcc"))
      return joinPath(Compile.Folder, Word + "/../..");
  return "";
}

Expected<std::vector<DatabaseEntry>> readDatabase(StringRef Path) {
  std::string File = canonicalPath(Path);
  if (sys::path::extension(File) != ".json" && !sys::fs::is_regular_file(File))
    File = joinPath(File, "compile_commands.json");
  const std::string Quoted = "'" + displayPath(File) + "'";

  const auto Buffer = MemoryBuffer::getFile(File);
  if (!Buffer)
    return createStringError(
        "cannot read " + Quoted + ": " + Buffer.getError().message() +
        "\nCMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON; without "
        "-p, samedev needs none");
  auto Commands =
      json::parse<std::vector<Command>>((*Buffer)->getBuffer(), "commands");
  if (!Commands)
    return createStringError(Quoted + " is not a compilation database: " +
                             toString(Commands.takeError()));

  std::vector<DatabaseEntry> Entries;
  StringSet<> Seen;
  for (Command &Compile : *Commands) {
    Compile.Folder = joinPath(sys::path::parent_path(File), Compile.Folder);
    std::string Source = canonicalPath(joinPath(Compile.Folder, Compile.File));
    if (!isSourceFile(Source) || !Seen.insert(Source).second)
      continue;
    auto Flags = readFlags(Compile.Words, Compile.Folder, UnknownFlags::Drop);
    if (!Flags)
      return createStringError("in the command for '" + displayPath(Source) +
                               "' in " + Quoted + ": " +
                               toString(Flags.takeError()));
    Entries.push_back(
        {std::move(Source), std::move(*Flags), findToolkit(Compile)});
  }
  if (Entries.empty())
    return createStringError(Quoted + " lists no C++ or CUDA source");
  return Entries;
}

} // namespace samedev
