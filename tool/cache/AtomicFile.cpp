#include "tool/cache/AtomicFile.h"
#include "llvm/Support/FileSystem.h"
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
  std::error_code Failure;
  raw_fd_ostream Out(Name, Failure, sys::fs::CD_CreateNew);
  if (!Failure) {
    if (const auto Mode = sys::fs::getPermissions(Path))
      std::ignore = sys::fs::setPermissions(Name, *Mode);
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

} // namespace samedev
