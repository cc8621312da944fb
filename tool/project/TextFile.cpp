#include "tool/project/TextFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace samedev {

namespace {

struct ByteOrderMark {
  StringLiteral Bytes;
  StringLiteral Encoding;
};

} // namespace

/// The marks that Clang refuses.
static constexpr ByteOrderMark ForeignMarks[] = {
    {StringLiteral::withInnerNUL("\xFF\xFE\0\0"), "UTF-32"},
    {StringLiteral::withInnerNUL("\0\0\xFE\xFF"), "UTF-32"},
    {"\xFF\xFE", "UTF-16"},
    {"\xFE\xFF", "UTF-16"},
    {"+/v", "UTF-7"},
    {"\xF7\x64\x4C", "UTF-1"},
    {"\xDD\x73\x66\x73", "UTF-EBCDIC"},
    {"\x0E\xFE\xFF", "SCSU"},
    {"\xFB\xEE\x28", "BOCU-1"},
    {"\x84\x31\x95\x33", "GB 18030"}};

/// One in nine random bytes is a control character. Text may have a stray one.
static constexpr size_t MinBytesPerControl = 32;

static bool isControl(unsigned char Byte) {
  return Byte < '\t' || (Byte > '\r' && Byte < ' ');
}

static StringRef findForeignEncoding(StringRef Bytes) {
  for (const ByteOrderMark &Mark : ForeignMarks)
    if (Bytes.starts_with(Mark.Bytes))
      return Mark.Encoding;
  // Without a mark, UTF-16 shows by the zero beside each ASCII character.
  constexpr size_t Sample = 16;
  if (Bytes.size() < Sample)
    return "";
  for (size_t At = 1; At < Sample; ++At)
    if ((Bytes[At] == 0) == (Bytes[At - 1] == 0))
      return "";
  return "UTF-16";
}

Error checkReadable(StringRef Path, uint64_t MaxMebibytes) {
  sys::fs::file_status Status;
  if (const std::error_code Failure = sys::fs::status(Path, Status))
    return Failure == std::errc::too_many_symbolic_link_levels
               ? createStringError("it is a loop of symbolic links")
               : errorCodeToError(Failure);
  if (sys::fs::is_directory(Status))
    return createStringError("it is a folder, not a file");
  if (!sys::fs::is_regular_file(Status))
    return createStringError(
        "it is a pipe, socket or device, not a regular file");
  if (Status.getSize() > MaxMebibytes << 20)
    return createStringError(
        formatv("it is larger than the limit of {0} MiB", MaxMebibytes));
  return Error::success();
}

std::string normaliseText(StringRef Bytes) {
  Bytes.consume_front("\xEF\xBB\xBF");
  std::string Text = Bytes.str();
  for (size_t At = Bytes.find('\r'); At != StringRef::npos;
       At = Bytes.find('\r', At + 1))
    if (!Bytes.substr(At + 1).starts_with("\n"))
      Text[At] = '\n';
  return Text;
}

Expected<std::string> readText(StringRef Path, uint64_t MaxMebibytes) {
  if (Error Failure = checkReadable(Path, MaxMebibytes))
    return Failure;
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  const StringRef Bytes = (*Buffer)->getBuffer();
  if (const StringRef Encoding = findForeignEncoding(Bytes); !Encoding.empty())
    return createStringError("it is encoded in " + Encoding +
                             "\nsave it as UTF-8");
  if (static_cast<size_t>(count_if(Bytes, isControl)) * MinBytesPerControl >
      Bytes.size())
    return createStringError("it is a binary file, not text");
  return normaliseText(Bytes);
}

std::string readOrEmpty(StringRef Path) {
  return expectedToOptional(readText(Path)).value_or("");
}

} // namespace samedev
