// Walks a project's folders and the links between them. Each folder is read
// and classified once.

#ifndef SAMEDEV_TOOL_SOURCES_TREE_H
#define SAMEDEV_TOOL_SOURCES_TREE_H

#include "tool/sources/Layout.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include <cstdint>
#include <functional>
#include <optional>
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
  std::string RealPath;
  /// For a link, the kind of what it leads to.
  EntryKind Kind;
};

class Tree {
public:
  /// `Registers` is asked of a file, and of its path below some folder.
  using Predicate = std::function<bool(const TreeEntry &, llvm::StringRef)>;
  explicit Tree(Predicate Registers) : Registers(std::move(Registers)) {}

  /// As `classifyFolder`, but the project's own ops outweigh a folder's name.
  FolderKind classify(llvm::StringRef Folder);

  /// The sources that register ops, at any depth. None if the folder is known
  /// to hold none of the project's.
  llvm::ArrayRef<TreeEntry> findRegistering(llvm::StringRef Folder);

  /// Whether `Path` is, or lies in, a vendored folder or an environment below
  /// `Root`.
  bool isForeign(llvm::StringRef Path, llvm::StringRef Root);

  /// Visits all but the folders below `Top`, in those that `Enter` accepts.
  /// Links to folders are followed last, and no folder is entered twice.
  void walk(llvm::StringRef Top,
            llvm::function_ref<bool(llvm::StringRef)> Enter,
            llvm::function_ref<void(const TreeEntry &)> Visit);

  /// The path by which a walk came to `RealPath`, if that was through a link.
  std::string pathTo(llvm::StringRef RealPath) const;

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
  FolderKind classifyUncached(llvm::StringRef Folder);
  bool holdsTrackedOps(llvm::StringRef Folder, bool IfNoCheckout);

  Predicate Registers;
  llvm::StringMap<std::vector<TreeEntry>> Registering;
  /// By checkout.
  llvm::StringMap<std::optional<llvm::StringSet<>>> Tracked;
  /// Those that are named as vendored, yet have subfolders with own ops.
  llvm::StringSet<> Mixed;
  llvm::StringMap<FolderKind> Kinds;
  llvm::StringMap<Listing> Listings;
  /// The path of the first link that was followed to each folder.
  llvm::StringMap<std::string> Followed;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_SOURCES_TREE_H
