// The folders that may lie elsewhere when stored data is read back, such as the
// checkout. A path below one is stored as its number and the rest.

#ifndef SAMEDEV_CHECKS_SUPPORT_PATHPREFIXMAP_H
#define SAMEDEV_CHECKS_SUPPORT_PATHPREFIXMAP_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace samedev {

class PathPrefixMap {
public:
  PathPrefixMap() = default;
  /// Absolute, with no slash at the end.
  explicit PathPrefixMap(std::vector<std::string> Folders)
      : Folders(std::move(Folders)) {}

  struct Mention {
    size_t Offset;
    size_t Prefix;
  };

  /// The first path in `Text` that begins with a prefix, and the longest such
  /// prefix. The text may be a path, or a message or flag that has one.
  std::optional<Mention> find(llvm::StringRef Text) const;

  llvm::ArrayRef<std::string> folders() const { return Folders; }

private:
  std::vector<std::string> Folders;
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_SUPPORT_PATHPREFIXMAP_H
