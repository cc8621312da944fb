#include "tool/files/Unsaved.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <map>

using namespace llvm;

namespace samedev {

namespace {

class UnsavedFile final : public vfs::File {
public:
  UnsavedFile(const vfs::Status &Saved, StringRef Bytes)
      : Found(vfs::Status::copyWithNewSize(Saved, Bytes.size())), Bytes(Bytes) {
  }

  ErrorOr<vfs::Status> status() override { return Found; }
  std::error_code close() override { return {}; }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return MemoryBuffer::getMemBufferCopy(Bytes, Name);
  }

private:
  vfs::Status Found;
  StringRef Bytes;
};

struct ComposedFile {
  vfs::Status Found;
  std::string Bytes;
};

class CurrentFiles final : public vfs::ProxyFileSystem {
public:
  CurrentFiles() : ProxyFileSystem(vfs::getRealFileSystem()) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    if (const ComposedFile *File = findComposed(Path))
      return File->Found;
    ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
    if (const std::string *Bytes = find(Found))
      return vfs::Status::copyWithNewSize(*Found, Bytes->size());
    return Found;
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    if (const ComposedFile *File = findComposed(Path))
      return std::make_unique<UnsavedFile>(File->Found, File->Bytes);
    if (!Texts.empty()) {
      const ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
      if (const std::string *Bytes = find(Found))
        return std::make_unique<UnsavedFile>(*Found, *Bytes);
    }
    return ProxyFileSystem::openFileForRead(Path);
  }

  bool mayReplace(StringRef Path) const {
    return !Texts.empty() || findComposed(Path);
  }

  std::map<sys::fs::UniqueID, std::string> Texts;
  StringMap<ComposedFile> Composed;

private:
  const ComposedFile *findComposed(const Twine &Path) const {
    const auto It =
        Composed.empty() ? Composed.end() : Composed.find(Path.str());
    return It == Composed.end() ? nullptr : &It->second;
  }

  const std::string *find(const ErrorOr<vfs::Status> &Found) const {
    const auto It = Found ? Texts.find(Found->getUniqueID()) : Texts.end();
    return It == Texts.end() ? nullptr : &It->second;
  }
};

} // namespace

static const IntrusiveRefCntPtr<CurrentFiles> &instance() {
  static const auto Files = makeIntrusiveRefCnt<CurrentFiles>();
  return Files;
}

void setUnsaved(StringRef Path, std::string Bytes) {
  if (sys::fs::UniqueID Id; !sys::fs::getUniqueID(Path, Id))
    instance()->Texts[Id] = std::move(Bytes);
}

void setComposed(StringRef Path, std::string Bytes) {
  const vfs::Status Found(Path, vfs::getNextVirtualUniqueID(), {}, 0, 0,
                          Bytes.size(), sys::fs::file_type::regular_file,
                          sys::fs::all_read);
  instance()->Composed[Path] = {Found, std::move(Bytes)};
}

ErrorOr<std::unique_ptr<MemoryBuffer>> readCurrent(StringRef Path) {
  // Reading is quicker than mapping, for files as small as sources.
  return instance()->mayReplace(Path)
             ? instance()->getBufferForFile(Path, /*FileSize=*/-1,
                                            /*RequiresNullTerminator=*/true,
                                            /*IsVolatile=*/true)
             : MemoryBuffer::getFile(Path, /*IsText=*/false,
                                     /*RequiresNullTerminator=*/true,
                                     /*IsVolatile=*/true);
}

IntrusiveRefCntPtr<vfs::FileSystem> currentFiles() { return instance(); }

} // namespace samedev
