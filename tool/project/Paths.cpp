#include "tool/project/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

std::string joinPath(StringRef Folder, const Twine &Path) {
  SmallString<256> Result;
  if (!sys::path::is_absolute(Path))
    Result = Folder;
  sys::path::append(Result, Path);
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

bool isWithin(StringRef Path, StringRef Folder) {
  return !Folder.empty() && Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string displayPath(StringRef Path) {
  const std::string Working = canonicalPath(".");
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

std::string readOrEmpty(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : std::string();
}

} // namespace samedev
