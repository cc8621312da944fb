// Walks a project's folders and the links between them. Each folder is read
// and classified once.

#ifndef SAMEDEV_TOOL_PROJECT_TREE_H
#define SAMEDEV_TOOL_PROJECT_TREE_H

#include "tool/project/Layout.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>
#include <system_error>
#include <vector>

namespace samedev {

enum class EntryKind : uint8_t {
  File,
  Folder,
  /// A pipe, socket or device.
  Special,
  DanglingLink,
  /// A link that leads to itself, or to a folder from which it is reached.
  Loop,
  Unreadable,
};

struct TreeEntry {
  /// As reached from the top of the walk, through any links.
  std::string Path;
  /// The same without links among its folders; see `resolveFolders`.
  std::string Place;
  /// For a link, the kind of what it leads to.
  EntryKind Kind;
};

class Tree {
public:
  FolderKind classify(llvm::StringRef Folder);

  /// Whether `Path` is, or lies in, a vendored folder or an environment below
  /// `Root`.
  bool isForeign(llvm::StringRef Path, llvm::StringRef Root);

  /// Visits all but the folders below `Top`, in those that `Enter` accepts.
  /// Links to folders are followed last, and no folder is entered twice.
  void walk(llvm::StringRef Top,
            llvm::function_ref<bool(llvm::StringRef)> Enter,
            llvm::function_ref<void(const TreeEntry &)> Visit);

  /// The path by which a walk came to `Place`, if that was through a link.
  std::string pathTo(llvm::StringRef Place) const;

private:
  struct Item {
    std::string Name;
    EntryKind Kind;
    /// Where it leads, if it is a link to a folder.
    std::string Target;
  };

  struct Listing {
    std::vector<Item> Items;
    std::error_code Failure;
  };

  const Listing &list(llvm::StringRef Folder);

  llvm::StringMap<FolderKind> Kinds;
  llvm::StringMap<Listing> Listings;
  /// The path of the first link that was followed to each folder.
  llvm::StringMap<std::string> Followed;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_TREE_H
