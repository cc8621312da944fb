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
  /// The function keeps the text's length.
  RespeltFile(std::unique_ptr<vfs::File> Real,
              std::function<std::string(StringRef)> Respell)
      : Real(std::move(Real)), Respell(std::move(Respell)) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  std::error_code close() override { return Real->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size,
                                                   bool NullTerminated,
                                                   bool IsVolatile) override {
    auto Buffer = Real->getBuffer(Name, Size, NullTerminated, IsVolatile);
    if (!Buffer)
      return Buffer;
    return MemoryBuffer::getMemBufferCopy(Respell((*Buffer)->getBuffer()),
                                          Name);
  }

private:
  std::unique_ptr<vfs::File> Real;
  std::function<std::string(StringRef)> Respell;
};

class RespeltFileSystem final : public vfs::ProxyFileSystem {
public:
  RespeltFileSystem(IntrusiveRefCntPtr<vfs::FileSystem> Real,
                    std::vector<std::string> Verbatim,
                    const Narrowing *Narrowed)
      : ProxyFileSystem(std::move(Real)), Verbatim(std::move(Verbatim)),
        Narrowed(Narrowed) {}

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Name) override {
    const std::string Path = joinPath("/", Name);
    if (Narrowed && is_contained(Narrowed->umbrellas(), Path))
      return open(Name,
                  [this](StringRef Text) { return Narrowed->narrow(Text); });
    if (any_of(Verbatim,
               [&](StringRef Folder) { return isWithin(Path, Folder); }))
      return ProxyFileSystem::openFileForRead(Name);
    // Reading a pipe or a device might never end.
    const ErrorOr<vfs::Status> Found = status(Name);
    if (!Found)
      return Found.getError();
    if (Found->isOther() && !sys::fs::equivalent(Path, "/dev/null"))
      return std::make_error_code(std::errc::not_supported);
    return open(Name, respellForClang);
  }

private:
  ErrorOr<std::unique_ptr<vfs::File>>
  open(const Twine &Name, std::function<std::string(StringRef)> Respell) {
    auto File = ProxyFileSystem::openFileForRead(Name);
    if (!File)
      return File;
    return std::make_unique<RespeltFile>(std::move(*File), std::move(Respell));
  }

  std::vector<std::string> Verbatim;
  const Narrowing *Narrowed;
};

class BorrowedFile final : public vfs::File {
public:
  explicit BorrowedFile(MemoryBufferRef Bytes) : Bytes(Bytes) {}

  ErrorOr<vfs::Status> status() override {
    static const sys::fs::UniqueID Id = vfs::getNextVirtualUniqueID();
    return vfs::Status(Bytes.getBufferIdentifier(), Id, /*MTime=*/{},
                       /*User=*/0, /*Group=*/0, Bytes.getBufferSize(),
                       sys::fs::file_type::regular_file, sys::fs::all_read);
  }
  std::error_code close() override { return {}; }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &, int64_t, bool,
                                                   bool) override {
    return MemoryBuffer::getMemBuffer(Bytes, /*RequiresNullTerminator=*/false);
  }

private:
  MemoryBufferRef Bytes;
};

/// An `InMemoryFileSystem` would hash all the bytes, in each parse.
class FileSystemWithImage final : public vfs::ProxyFileSystem {
public:
  FileSystemWithImage(IntrusiveRefCntPtr<vfs::FileSystem> Real,
                      MemoryBufferRef Image)
      : ProxyFileSystem(std::move(Real)), Image(Image) {}

  ErrorOr<vfs::Status> status(const Twine &Name) override {
    return isImage(Name) ? BorrowedFile(Image).status()
                         : ProxyFileSystem::status(Name);
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Name) override {
    if (isImage(Name))
      return std::make_unique<BorrowedFile>(Image);
    return ProxyFileSystem::openFileForRead(Name);
  }

private:
  bool isImage(const Twine &Name) const {
    return Name.str() == Image.getBufferIdentifier();
  }

  MemoryBufferRef Image;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
withImage(IntrusiveRefCntPtr<vfs::FileSystem> Files, MemoryBufferRef Image) {
  return makeIntrusiveRefCnt<FileSystemWithImage>(std::move(Files), Image);
}

IntrusiveRefCntPtr<vfs::FileSystem>
createSourceFileSystem(IntrusiveRefCntPtr<vfs::FileSystem> Real,
                       std::vector<std::string> Verbatim,
                       const Narrowing *Narrowed) {
  auto Embedded = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (auto [Name, Contents] : embeddedFiles())
    if (Name.consume_front("include/"))
      Embedded->addFile(joinPath(EmbeddedHeaders, Name), /*ModificationTime=*/0,
                        MemoryBuffer::getMemBuffer(Contents, Name));
  auto Files = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
      makeIntrusiveRefCnt<RespeltFileSystem>(std::move(Real),
                                             std::move(Verbatim), Narrowed));
  Files->pushOverlay(std::move(Embedded));
  return Files;
}

} // namespace samedev
