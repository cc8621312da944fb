#include "tool/cache/Store.h"
#include "checks/support/Archive.h"
#include "tool/files/AtomicFile.h"
#include "tool/files/Paths.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include <fcntl.h>
#include <sys/stat.h>

using namespace llvm;

namespace samedev {

/// Backup tools skip a folder with this file: https://bford.info/cachedir/
static constexpr StringLiteral CacheTag =
    "Signature: 8a477f597d28d172789f06886806bc55\n";

CacheStore::CacheStore(StringRef CacheFolder, uint64_t MaxBytes)
    // The user's folder may hold other things, so samedev keeps to its own.
    : Folder(joinPath(canonicalPath(CacheFolder), "entries")),
      MaxBytes(MaxBytes) {}

std::string CacheStore::pathOf(Digest Key) const {
  // LLVM's pruning touches no file without this prefix.
  return formatv("{0}/llvmcache-{1:x-16}{2:x-16}", Folder, Key.High, Key.Low);
}

bool CacheStore::has(Digest Key) const {
  return isEnabled() && sys::fs::is_regular_file(pathOf(Key));
}

std::optional<CacheEntry> CacheStore::get(Digest Key) const {
  if (!has(Key))
    return std::nullopt;
  const std::string Path = pathOf(Key);
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return std::nullopt;
  const std::optional<StringRef> Bytes =
      withoutChecksum((*File)->getBuffer(), Key);
  if (!Bytes)
    return std::nullopt;
  // Eviction goes by the time of access, which many file systems do not keep.
  utimensat(AT_FDCWD, Path.c_str(), nullptr, 0);
  return CacheEntry{*Bytes, std::move(*File)};
}

Error CacheStore::write(Digest Key, StringRef Bytes) {
  if (!std::exchange(HasWritten, true) && !hasFile(Folder, "CACHEDIR.TAG")) {
    if (const std::error_code Failure = sys::fs::create_directories(Folder))
      return errorCodeToError(Failure);
    if (Error Failure =
            writeAtomically(joinPath(Folder, ".gitignore"), {"*\n"}))
      return Failure;
    if (Error Failure =
            writeAtomically(joinPath(Folder, "CACHEDIR.TAG"), CacheTag))
      return Failure;
  }
  return writeAtomically(pathOf(Key), {Bytes, checksumOf(Bytes, Key)});
}

void CacheStore::put(Digest Key, StringRef Bytes) {
  if (!hasRoomFor(Bytes.size()))
    return;
  if (Error Failure = write(Key, Bytes)) {
    const std::string Reason = toString(std::move(Failure));
    if (WriteError.empty())
      WriteError = formatv("cannot write to the cache in '{0}': {1}",
                           displayPath(Folder), Reason);
  }
}

void CacheStore::trim() const {
  if (!HasWritten || !sys::fs::can_write(Folder))
    return;
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizePercentageOfAvailableSpace = 0;
  Policy.MaxSizeBytes = MaxBytes;
  pruneCache(Folder, Policy);
}

} // namespace samedev
