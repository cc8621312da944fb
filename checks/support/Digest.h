// A 128-bit hash, which stands for the bytes that it was made of.

#ifndef SAMEDEV_CHECKS_SUPPORT_DIGEST_H
#define SAMEDEV_CHECKS_SUPPORT_DIGEST_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/xxhash.h"
#include <compare>
#include <cstdint>

namespace samedev {

struct Digest {
  uint64_t Low = 0;
  uint64_t High = 0;

  auto operator<=>(const Digest &) const = default;
};

inline Digest digestOf(llvm::StringRef Bytes) {
  const llvm::XXH128_hash_t Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
  return {Hash.low64, Hash.high64};
}

} // namespace samedev

#endif // SAMEDEV_CHECKS_SUPPORT_DIGEST_H
