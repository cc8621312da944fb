#include "tool/files/AtomicFile.h"
#include "tool/files/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace samedev {

Error writeAtomically(StringRef Path, ArrayRef<StringRef> Pieces) {
  // Renaming would replace a device or a pipe, and not write to it.
  if (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path))
    return createStringError("it is not a regular file");
  // Every '%' in a model is replaced, and the folder's name may have one.
  SmallString<256> Name(Path);
  SmallString<16> Suffix;
  sys::fs::createUniquePath(".%%%%%%%%.tmp", Suffix, /*MakeAbsolute=*/false);
  Name += Suffix;

  sys::RemoveFileOnSignal(Name);

  int File = -1;
  std::error_code Failure =
      sys::fs::openFileForWrite(Name, File, sys::fs::CD_CreateNew);
  if (!Failure) {
    raw_fd_ostream Out(File, /*shouldClose=*/true);
    if (sys::fs::file_status Old; !sys::fs::status(Path, Old)) {
      std::ignore =
          sys::fs::changeFileOwnership(File, Old.getUser(), Old.getGroup());
      std::ignore = sys::fs::setPermissions(File, Old.permissions());
    }
    for (const StringRef Piece : Pieces)
      Out << Piece;
    Out.close();
    Failure = Out.has_error() ? Out.error() : sys::fs::rename(Name, Path);
    Out.clear_error();
    if (Failure)
      std::ignore = sys::fs::remove(Name);
  }
  sys::DontRemoveFileOnSignal(Name);
  return errorCodeToError(Failure);
}

Error writeFile(StringRef Path, StringRef Text) {
  Error Failure = errorCodeToError(
      sys::fs::create_directories(sys::path::parent_path(Path)));
  if (!Failure)
    Failure = writeAtomically(Path, {Text});
  if (Failure)
    return createStringError("cannot write '" + displayPath(Path) +
                             "': " + toString(std::move(Failure)));
  return Error::success();
}

} // namespace samedev
