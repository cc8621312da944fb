// The format is that of git's gitformat-index page, in versions 2 to 4.

#include "tool/sources/GitIndex.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace samedev {

static constexpr unsigned StatusBytes = 40;
static constexpr uint16_t HasMoreFlags = 0x4000;

/// A worktree or a submodule has a file that says where its folder is.
static std::string gitFolder(StringRef Checkout) {
  std::string Folder = joinPath(Checkout, ".git");
  if (!hasFile(Checkout, ".git"))
    return Folder;
  const std::string Pointer = readOrEmpty(Folder);
  return joinPath(Checkout, StringRef(Pointer).split("gitdir:").second.trim());
}

/// Git's own encoding of a number, with the high digits first.
static uint64_t readOffset(const DataExtractor &Index,
                           DataExtractor::Cursor &At) {
  for (uint64_t Value = 0;; ++Value) {
    const uint8_t Byte = Index.getU8(At);
    Value = Value << 7U | (Byte & 0x7FU);
    if ((Byte & 0x80U) == 0)
      return Value;
  }
}

std::optional<StringSet<>> readTrackedFiles(StringRef Checkout) {
  const std::string Folder = gitFolder(Checkout);
  if (!hasFile(Folder, "index"))
    return std::nullopt;
  const auto File = MemoryBuffer::getFile(joinPath(Folder, "index"));
  if (!File || !(*File)->getBuffer().starts_with("DIRC"))
    return std::nullopt;
  const std::string Config = readOrEmpty(joinPath(Folder, "config"));
  const unsigned HashBytes =
      StringRef(Config).contains_insensitive("objectformat = sha256") ? 32 : 20;

  const DataExtractor Index((*File)->getBuffer(), /*IsLittleEndian=*/false,
                            /*AddressSize=*/0);
  DataExtractor::Cursor At(4);
  const bool SharesPrefixes = Index.getU32(At) >= 4;
  StringSet<> Paths;
  std::string Name;
  for (uint32_t Left = Index.getU32(At); Left != 0 && At; --Left) {
    const uint64_t Start = At.tell();
    Index.skip(At, StatusBytes + HashBytes);
    if ((Index.getU16(At) & HasMoreFlags) != 0)
      Index.getU16(At);
    const uint64_t Dropped =
        SharesPrefixes ? readOffset(Index, At) : Name.size();
    Name.resize(Name.size() - std::min<uint64_t>(Dropped, Name.size()));
    Name += Index.getCStrRef(At);
    if (!SharesPrefixes)
      At.seek(Start + alignTo(At.tell() - Start, 8));
    Paths.insert(joinPath(Checkout, Name));
  }
  if (errorToBool(At.takeError()))
    return std::nullopt;
  return Paths;
}

} // namespace samedev
