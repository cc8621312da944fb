#include "tool/tidy/Engine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <array>
#include <chrono>
#include <dlfcn.h>
#include <mutex>

using namespace llvm;

namespace samedev {

// These read what tool/report/Json.cpp writes. Argument-dependent lookup must
// find them beside the types.

static bool readPlace(const json::Value &Value, Position &Where, json::Path At,
                      StringLiteral LineKey = "line",
                      StringLiteral ColumnKey = "column") {
  json::ObjectMapper Fields(Value, At);
  if (!Fields || !Fields.map("file", Where.Path) ||
      !Fields.map(LineKey, Where.Line) || !Fields.map(ColumnKey, Where.Column))
    return false;
  SmallString<256> Path(Where.Path);
  std::ignore = sys::fs::make_absolute(Path);
  Where.Path = Path.str();
  return true;
}

static bool fromJSON(const json::Value &Value, Edit &Change, json::Path At) {
  return readPlace(Value, Change.From, At) &&
         readPlace(Value, Change.To, At, "end_line", "end_column") &&
         json::ObjectMapper(Value, At).map("text", Change.Text);
}

static bool fromJSON(const json::Value &Value, Fix &Change, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  return Fields && Fields.map("title", Change.Title) &&
         Fields.map("safe", Change.IsSafe) && Fields.map("edits", Change.Edits);
}

static bool fromJSON(const json::Value &Value, Note &Remark, json::Path At) {
  return readPlace(Value, Remark.Where, At) &&
         json::ObjectMapper(Value, At).map("message", Remark.Message);
}

static bool fromJSON(const json::Value &Value, Severity &Level,
                     json::Path /*At*/) {
  Level = findSeverity(Value.getAsString().value_or("")).value_or(Level);
  return true;
}

static bool fromJSON(const json::Value &Value, Finding &Fault, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  return readPlace(Value, Fault.Where, At) && Fields.map("rule", Fault.Rule) &&
         Fields.map("message", Fault.Message) &&
         Fields.mapOptional("severity", Fault.Level) &&
         Fields.map("notes", Fault.Notes) && Fields.map("fix", Fault.Fix);
}

namespace tidy {

using Clock = std::chrono::steady_clock;

/// How long one edit may wait for the cache. The next goes on from there.
static constexpr StringLiteral FillOption = "--fill=60";
/// A source that Clang crashes or hangs on is never cached.
static constexpr std::chrono::minutes RestAfterFutileFill(10);

/// The one that was installed with this code, or else that on the PATH.
static ErrorOr<std::string> findProgram() {
  std::string Module = sys::fs::getMainExecutable(nullptr, nullptr);
  if (Dl_info Self; dladdr(FillOption.data(), &Self) != 0 &&
                    StringRef(Self.dli_fname).ends_with(".so"))
    Module = Self.dli_fname;
  SmallString<256> Path;
  if (!sys::fs::real_path(Module, Path)) {
    sys::path::remove_filename(Path);
    sys::path::append(Path, "../bin/samedev");
    if (sys::fs::can_execute(Path))
      return std::string(Path);
  }
  return sys::findProgramByName("samedev");
}

// A relative `-load` means nothing once clang-tidy has entered a source's
// folder.
static const ErrorOr<std::string> Program = findProgram();

static Expected<EngineReply> readReply(StringRef Output, StringRef Errors) {
  Expected<json::Value> Top = json::parse(Output);
  if (!Top) {
    consumeError(Top.takeError());
    const StringRef Cause = Errors.split("samedev: error: ").second;
    return createStringError(join(
        split((Cause.empty() ? Errors : Cause).trim(), "\nsamedev: note: "),
        "; "));
  }
  EngineReply Result;
  json::Path::Root At;
  json::ObjectMapper Fields(*Top, At);
  if (!Fields || !Fields.map("findings", Result.Findings))
    return At.getError();
  const json::Object *Files = Top->getAsObject()->getObject("files");
  if (!Files || !Files->getArray("failed"))
    return createStringError("its answer lists no files");
  Result.AbsentFiles = Files->getInteger("absent").value_or(0);
  for (const json::Value &Each : *Files->getArray("failed"))
    if (const json::Object *Failed = Each.getAsObject())
      Result.Failure = Failed->getString("reason").value_or("");
  return Result;
}

static Expected<EngineReply> run(const EngineRequest &Request, bool Fills) {
  if (!Program)
    return createStringError("the program 'samedev' is neither installed with "
                             "these checks nor on the PATH");
  std::array<SmallString<128>, 3> Streams;
  std::array<FileRemover, 3> Removers;
  for (auto [Stream, Remover] : zip_equal(Streams, Removers)) {
    if (const std::error_code Failure =
            sys::fs::createTemporaryFile("samedev", "txt", Stream))
      return createStringError("cannot make a temporary file: " +
                               Failure.message());
    Remover.setFile(Stream);
  }
  if (Error Failure = writeToOutput(Streams[0], [&](raw_ostream &OS) {
        OS << Request.Text;
        return Error::success();
      }))
    return Failure;

  std::vector<StringRef> Words = {*Program,  "file",          Request.Path,
                                  "--stdin", "--format=json", "--color=never"};
  if (Fills)
    Words.push_back(FillOption);
  append_range(Words, Request.Options);
  std::string Problem;
  if (sys::ExecuteAndWait(
          *Program, Words, std::nullopt,
          {Streams[0].str(), Streams[1].str(), Streams[2].str()},
          /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Problem) < 0)
    return createStringError("'" + *Program + "' failed: " + Problem);
  const auto Output = MemoryBuffer::getFile(Streams[1]);
  const auto Errors = MemoryBuffer::getFile(Streams[2]);
  if (!Output || !Errors)
    return createStringError("its answer is gone from the temporary folder");
  return readReply((*Output)->getBuffer(), (*Errors)->getBuffer());
}

/// One at a time, since each would use every core on the same sources.
static Expected<EngineReply> runAndFill(const EngineRequest &Request) {
  static std::mutex Turn;
  static int64_t LeftAbsent = 0;
  static Clock::time_point RestEnds;
  const std::scoped_lock Lock(Turn);
  const bool Fills = Clock::now() >= RestEnds;
  Expected<EngineReply> Result = run(Request, Fills);
  if (Result && Fills &&
      std::exchange(LeftAbsent, Result->AbsentFiles) == Result->AbsentFiles &&
      LeftAbsent != 0)
    RestEnds = Clock::now() + RestAfterFutileFill;
  return Result;
}

Expected<EngineReply> askEngine(const EngineRequest &Request) {
  return Request.FillsCache ? runAndFill(Request)
                            : run(Request, /*Fills=*/false);
}

} // namespace tidy

} // namespace samedev
