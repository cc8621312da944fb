#include "tool/files/Unsaved.h"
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

class CurrentFiles final : public vfs::ProxyFileSystem {
public:
  CurrentFiles() : ProxyFileSystem(vfs::getRealFileSystem()) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
    if (const std::string *Bytes = find(Found))
      return vfs::Status::copyWithNewSize(*Found, Bytes->size());
    return Found;
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    if (!Texts.empty()) {
      const ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
      if (const std::string *Bytes = find(Found))
        return std::make_unique<UnsavedFile>(*Found, *Bytes);
    }
    return ProxyFileSystem::openFileForRead(Path);
  }

  std::map<sys::fs::UniqueID, std::string> Texts;

private:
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

IntrusiveRefCntPtr<vfs::FileSystem> currentFiles() { return instance(); }

} // namespace samedev
