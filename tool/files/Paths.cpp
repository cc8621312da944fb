#include "tool/files/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

std::string joinPath(StringRef Folder, const Twine &Path) {
  SmallString<256> Result;
  if (!sys::path::is_absolute(Path))
    Result = Folder;
  sys::path::append(Result, Path);
  // Each header that Clang opens comes through here, and nearly all are plain.
  if (Result.str().contains("/.") || Result.str().contains("//") ||
      Result.starts_with(".") || Result.ends_with("/"))
    sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

std::string canonicalPath(StringRef Path) {
  SmallString<256> Result;
  if (!sys::fs::real_path(Path, Result))
    return std::string(Result);
  if (sys::fs::real_path(".", Result))
    return Path.str();
  return joinPath(Result, Path);
}

std::string absolutePath(StringRef Path) {
  SmallString<256> Result = Path;
  return sys::fs::make_absolute(Result) ? Path.str() : joinPath("/", Result);
}

std::string resolveFolders(StringRef File) {
  const StringRef Folder = sys::path::parent_path(File);
  return joinPath(canonicalPath(Folder.empty() ? "." : Folder),
                  sys::path::filename(File));
}

std::string followLink(StringRef File) {
  return sys::fs::is_symlink_file(File) ? canonicalPath(File) : File.str();
}

static std::string &knownWorkingFolder() {
  static std::string Folder = canonicalPath(".");
  return Folder;
}

StringRef workingFolder() { return knownWorkingFolder(); }

std::error_code enterFolder(StringRef Folder) {
  const std::error_code Failure = sys::fs::set_current_path(Folder);
  knownWorkingFolder() = canonicalPath(".");
  return Failure;
}

bool isDanglingLink(StringRef Path) {
  return sys::fs::access(Path, sys::fs::AccessMode::Exist) ==
             std::errc::no_such_file_or_directory &&
         sys::fs::is_symlink_file(Path);
}

bool isWithin(StringRef Path, StringRef Folder) {
  return !Folder.empty() && Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string displayPath(StringRef Path) {
  const StringRef Working = workingFolder();
  if (!isWithin(Path, Working))
    return Path.str();
  const StringRef Rest = Path.drop_front(Working.size()).ltrim('/');
  return Rest.empty() ? "." : Rest.str();
}

bool hasFile(StringRef Folder, const Twine &Name) {
  return sys::fs::is_regular_file(joinPath(Folder, Name));
}

std::vector<std::string> listFolder(StringRef Folder, StringRef Prefix) {
  std::vector<std::string> Entries;
  std::error_code Error;
  for (sys::fs::directory_iterator It(Folder, Error), End; !Error && It != End;
       It.increment(Error))
    if (sys::path::filename(It->path()).starts_with(Prefix))
      Entries.push_back(It->path());
  sort(Entries);
  return Entries;
}

} // namespace samedev
