#include "tool/compiler/FileSystem.h"
#include "tool/files/Embedded.h"
#include "tool/files/Paths.h"
#include "tool/text/Dialect.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace samedev {

namespace {

class RespeltFile final : public vfs::File {
public:
  explicit RespeltFile(std::unique_ptr<vfs::File> Real)
      : Real(std::move(Real)) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  std::error_code close() override { return Real->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size,
                                                   bool NullTerminated,
                                                   bool IsVolatile) override {
    auto Buffer = Real->getBuffer(Name, Size, NullTerminated, IsVolatile);
    if (!Buffer)
      return Buffer;
    return MemoryBuffer::getMemBufferCopy(
        respellForClang((*Buffer)->getBuffer()), Name);
  }

private:
  std::unique_ptr<vfs::File> Real;
};

class RespeltFileSystem final : public vfs::ProxyFileSystem {
public:
  RespeltFileSystem(IntrusiveRefCntPtr<vfs::FileSystem> Real,
                    std::vector<std::string> Verbatim)
      : ProxyFileSystem(std::move(Real)), Verbatim(std::move(Verbatim)) {}

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Name) override {
    const std::string Path = joinPath("/", Name);
    if (any_of(Verbatim,
               [&](StringRef Folder) { return isWithin(Path, Folder); }))
      return ProxyFileSystem::openFileForRead(Name);
    // Reading a pipe or a device might never end.
    const ErrorOr<vfs::Status> Found = status(Name);
    if (!Found)
      return Found.getError();
    if (Found->isOther() && !sys::fs::equivalent(Path, "/dev/null"))
      return std::make_error_code(std::errc::not_supported);
    auto File = ProxyFileSystem::openFileForRead(Name);
    if (!File)
      return File;
    return std::make_unique<RespeltFile>(std::move(*File));
  }

private:
  std::vector<std::string> Verbatim;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
createSourceFileSystem(IntrusiveRefCntPtr<vfs::FileSystem> Real,
                       std::vector<std::string> Verbatim) {
  auto Embedded = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (auto [Name, Contents] : embeddedFiles())
    if (Name.consume_front("include/"))
      Embedded->addFile(joinPath(EmbeddedHeaders, Name), /*ModificationTime=*/0,
                        MemoryBuffer::getMemBuffer(Contents, Name));
  auto Files = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
      makeIntrusiveRefCnt<RespeltFileSystem>(std::move(Real),
                                             std::move(Verbatim)));
  Files->pushOverlay(std::move(Embedded));
  return Files;
}

} // namespace samedev
