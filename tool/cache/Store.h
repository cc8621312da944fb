// The cache's folder: bytes by key, in files that any number of runs may read
// and replace at once. An entry that is damaged counts as absent.

#ifndef SAMEDEV_TOOL_CACHE_STORE_H
#define SAMEDEV_TOOL_CACHE_STORE_H

#include "checks/support/Digest.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <optional>
#include <string>

namespace samedev {

struct CacheEntry {
  llvm::StringRef Bytes;
  /// It stays readable when the entry is replaced or evicted.
  std::unique_ptr<llvm::MemoryBuffer> Owner;
};

class CacheStore {
public:
  /// Keeps nothing.
  CacheStore() = default;
  CacheStore(llvm::StringRef CacheFolder, uint64_t MaxBytes);

  bool isEnabled() const { return !Folder.empty(); }

  std::optional<CacheEntry> get(Digest Key) const;
  /// It may yet prove damaged.
  bool has(Digest Key) const;
  /// An entry that would push most others out is not kept.
  bool hasRoomFor(uint64_t Bytes) const {
    return isEnabled() && Bytes <= MaxBytes / 2;
  }
  void put(Digest Key, llvm::StringRef Bytes);

  /// Evicts what was used longest ago, until the rest fits.
  void trim() const;

  /// Why an entry could not be written; empty if all could.
  llvm::StringRef writeError() const { return WriteError; }

private:
  std::string pathOf(Digest Key) const;
  llvm::Error write(Digest Key, llvm::StringRef Bytes);

  std::string Folder;
  uint64_t MaxBytes = 0;
  bool HasWritten = false;
  std::string WriteError;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_CACHE_STORE_H
