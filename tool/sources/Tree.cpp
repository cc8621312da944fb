#include "tool/sources/Tree.h"
#include "tool/files/Paths.h"
#include "tool/sources/GitIndex.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <deque>
#include <map>

using namespace llvm;

namespace samedev {

namespace {

struct FolderLink {
  std::string Path;
  std::string Target;
};

/// By the place of each link.
using FolderLinks = std::map<std::string, FolderLink>;

} // namespace

static std::string child(StringRef Folder, StringRef Name) {
  return (Folder.rtrim('/') + "/" + Name).str();
}

static EntryKind kindOf(sys::fs::file_type Type) {
  if (Type == sys::fs::file_type::regular_file)
    return EntryKind::File;
  return Type == sys::fs::file_type::directory_file ? EntryKind::Folder
                                                    : EntryKind::Special;
}

static EntryKind kindBehindLink(StringRef Path) {
  sys::fs::file_status Status;
  const std::error_code Failure = sys::fs::status(Path, Status);
  if (!Failure)
    return kindOf(Status.type());
  if (Failure == std::errc::too_many_symbolic_link_levels)
    return EntryKind::Loop;
  return Failure == std::errc::permission_denied ? EntryKind::Unreadable
                                                 : EntryKind::DanglingLink;
}

/// Whether `RealPath` lies in `Folder`, or in one that links lead to from
/// there.
static bool leadsTo(StringRef Folder, StringRef RealPath,
                    const FolderLinks &Links, StringSet<> &Tried) {
  if (isWithin(RealPath, Folder))
    return true;
  if (!Tried.insert(Folder).second)
    return false;
  for (auto It = Links.lower_bound(child(Folder, ""));
       It != Links.end() && isWithin(It->first, Folder); ++It)
    if (leadsTo(It->second.Target, RealPath, Links, Tried))
      return true;
  return false;
}

ArrayRef<TreeEntry> Tree::findRegistering(StringRef Folder) {
  const auto [Entry, IsNew] = Registering.try_emplace(Folder);
  std::vector<TreeEntry> &Found = Entry->second;
  if (IsNew && !holdsNoOwnOps(Folder))
    walk(Folder, std::not_fn(holdsNoOwnOps), [&](const TreeEntry &File) {
      if (File.Kind == EntryKind::File &&
          Registers(File, StringRef(File.Path).drop_front(Folder.size())))
        Found.push_back(File);
    });
  return Found;
}

bool Tree::holdsTrackedOps(StringRef Folder, bool IfNoCheckout) {
  const ArrayRef<TreeEntry> Sources = findRegistering(Folder);
  if (Sources.empty())
    return false;
  // A submodule is a checkout of its own, and the project tracks none of it.
  const std::string Checkout = findCheckout(sys::path::parent_path(Folder));
  const auto [Entry, IsNew] = Tracked.try_emplace(Checkout);
  std::optional<StringSet<>> &Paths = Entry->second;
  if (IsNew)
    Paths = readTrackedFiles(Checkout);
  return !Paths ? IfNoCheckout : any_of(Sources, [&](const TreeEntry &File) {
    return Paths->contains(File.RealPath);
  });
}

FolderKind Tree::classifyUncached(StringRef Folder) {
  FolderKind Kind = classifyFolder(Folder);
  const bool IsNamedVendored = Kind == FolderKind::Vendored;
  if (Kind == FolderKind::Own && Mixed.contains(sys::path::parent_path(Folder)))
    Kind = FolderKind::Vendored;
  // What real build output holds of the sources is in folders that say so.
  if (Kind == FolderKind::Own ||
      !holdsTrackedOps(Folder, /*IfNoCheckout=*/Kind == FolderKind::Build))
    return Kind;
  if (IsNamedVendored &&
      none_of(findRegistering(Folder), [&](const TreeEntry &File) {
        return sys::path::parent_path(File.Path) == Folder;
      }))
    Mixed.insert(Folder);
  return FolderKind::Own;
}

FolderKind Tree::classify(StringRef Folder) {
  const auto [Entry, IsNew] = Kinds.try_emplace(Folder);
  if (IsNew)
    Entry->second = classifyUncached(Folder);
  return Entry->second;
}

bool Tree::isForeign(StringRef Path, StringRef Root) {
  if (Path == Root || !isWithin(Path, Root))
    return false;
  // A folder's kind may depend on its parent's, so that comes first.
  return isForeign(sys::path::parent_path(Path), Root) ||
         is_contained({FolderKind::Vendored, FolderKind::Environment},
                      classify(Path));
}

const Tree::Listing &Tree::list(StringRef Folder) {
  const auto [Entry, IsNew] = Listings.try_emplace(Folder);
  Listing &Result = Entry->second;
  if (!IsNew)
    return Result;
  for (sys::fs::directory_iterator
           It(Folder, Result.Failure, /*follow_symlinks=*/false),
       End;
       !Result.Failure && It != End; It.increment(Result.Failure)) {
    const sys::fs::file_type Type = It->type();
    const bool IsLink = Type == sys::fs::file_type::symlink_file;
    const EntryKind Kind = IsLink ? kindBehindLink(It->path()) : kindOf(Type);
    Result.Items.push_back(
        {sys::path::filename(It->path()).str(), Kind,
         IsLink && Kind == EntryKind::Folder ? canonicalPath(It->path()) : ""});
  }
  sort(Result.Items,
       [](const Item &A, const Item &B) { return A.Name < B.Name; });
  return Result;
}

void Tree::walk(StringRef Top, function_ref<bool(StringRef)> Enter,
                function_ref<void(const TreeEntry &)> Visit) {
  const std::string RealTop = canonicalPath(Top);
  StringSet<> Entered;
  FolderLinks Links;
  std::deque<TreeEntry> Folders = {{Top.str(), RealTop, EntryKind::Folder}};
  std::deque<TreeEntry> Linked;
  while (!Folders.empty() || !Linked.empty()) {
    const bool IsLinked = Folders.empty();
    std::deque<TreeEntry> &Pending = IsLinked ? Linked : Folders;
    const TreeEntry Folder = std::move(Pending.front());
    Pending.pop_front();
    if (!Entered.insert(Folder.RealPath).second)
      continue;
    if (IsLinked)
      Followed.try_emplace(Folder.RealPath, Folder.Path);
    const Listing &Contents = list(Folder.RealPath);
    if (Contents.Failure)
      Visit({Folder.Path, Folder.RealPath, EntryKind::Unreadable});
    for (const Item &Each : Contents.Items) {
      TreeEntry Entry{child(Folder.Path, Each.Name),
                      child(Folder.RealPath, Each.Name), Each.Kind};
      if (Each.Kind != EntryKind::Folder) {
        Visit(Entry);
      } else if (!Enter(Entry.Path)) {
        continue;
      } else if (Each.Target.empty()) {
        Folders.push_back(std::move(Entry));
      } else if (isWithin(RealTop, Each.Target) ||
                 isWithin(Entry.RealPath, Each.Target)) {
        Visit({Entry.Path, Entry.RealPath, EntryKind::Loop});
      } else {
        Links[Entry.RealPath] = {Entry.Path, Each.Target};
        Linked.push_back({Entry.Path, Each.Target, EntryKind::Folder});
      }
    }
  }
  for (const auto &[RealPath, Link] : Links)
    if (StringSet<> Tried; leadsTo(Link.Target, RealPath, Links, Tried))
      Visit({Link.Path, RealPath, EntryKind::Loop});
}

std::string Tree::pathTo(StringRef RealPath) const {
  for (StringRef Folder = RealPath; !Folder.empty();
       Folder = sys::path::parent_path(Folder))
    if (const auto It = Followed.find(Folder); It != Followed.end())
      return It->second + RealPath.drop_front(Folder.size()).str();
  return RealPath.str();
}

} // namespace samedev
