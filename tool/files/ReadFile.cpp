#include "tool/files/ReadFile.h"
#include "tool/files/Unsaved.h"
#include "tool/text/SourceText.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace samedev {

Error checkReadable(StringRef Path, uint64_t MaxMebibytes) {
  const ErrorOr<vfs::Status> Status = currentFiles()->status(Path);
  if (const std::error_code Failure = Status.getError())
    return Failure == std::errc::too_many_symbolic_link_levels
               ? createStringError("it is a loop of symbolic links")
               : errorCodeToError(Failure);
  if (Status->isDirectory())
    return createStringError("it is a folder, not a file");
  if (!Status->isRegularFile() && !sys::fs::equivalent(Path, "/dev/null"))
    return createStringError(
        "it is a pipe, socket or device, not a regular file");
  if (Status->getSize() > MaxMebibytes << 20)
    return createStringError(
        formatv("it is larger than the limit of {0} MiB", MaxMebibytes));
  return Error::success();
}

Expected<std::string> readBytes(StringRef Path, uint64_t MaxMebibytes) {
  if (Error Failure = checkReadable(Path, MaxMebibytes))
    return Failure;
  const auto Buffer = readCurrent(Path);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

Expected<std::string> readText(StringRef Path, uint64_t MaxMebibytes) {
  std::string Bytes;
  if (Error Failure = readBytes(Path, MaxMebibytes).moveInto(Bytes))
    return Failure;
  if (hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()}))
    return createStringError("it is encoded in UTF-16\nsave it as UTF-8");
  // Clang refuses other binary files, but takes null bytes for spaces.
  if (!Bytes.empty() && Bytes.find_first_not_of('\0') == std::string::npos)
    return createStringError("it holds nothing but null bytes");
  return normaliseText(Bytes);
}

std::string readOrEmpty(StringRef Path) {
  return expectedToOptional(readText(Path)).value_or("");
}

} // namespace samedev
