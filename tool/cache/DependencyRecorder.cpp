#include "tool/cache/DependencyRecorder.h"
#include "tool/files/Embedded.h"
#include "tool/files/Paths.h"
#include "tool/files/Unsaved.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace samedev {

namespace {

/// Notes the very bytes that Clang gets, so a file that is saved during a run
/// cannot pass for the one that was parsed.
class RecordedFile final : public vfs::File {
public:
  RecordedFile(std::unique_ptr<vfs::File> Real, std::string Path,
               DependencyRecorder &Log)
      : Real(std::move(Real)), Path(std::move(Path)), Log(Log) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size,
                                                   bool NullTerminated,
                                                   bool) override {
    // A mapped file would change along with the one on disk.
    auto Buffer = Real->getBuffer(Name, Size, NullTerminated,
                                  /*IsVolatile=*/true);
    Log.noteText(Path, Buffer ? (*Buffer)->getBuffer() : "(unreadable)");
    return Buffer;
  }

private:
  std::unique_ptr<vfs::File> Real;
  std::string Path;
  DependencyRecorder &Log;
};

} // namespace

DependencyRecorder::DependencyRecorder(std::vector<std::string> Libraries,
                                       const PathPrefixMap &Prefixes)
    : ProxyFileSystem(currentFiles()), Libraries(std::move(Libraries)),
      Prefixes(Prefixes) {}

bool DependencyRecorder::isInLibrary(StringRef Path) const {
  const auto IsInOne = [&](StringRef Plain) {
    return any_of(Libraries,
                  [&](StringRef Folder) { return isWithin(Plain, Folder); });
  };
  return Path.contains("/..") ? IsInOne(joinPath("/", Path)) : IsInOne(Path);
}

bool DependencyRecorder::isWanted(StringRef Path) const {
  if (Level == Detail::Nothing || isWithin(Path, EmbeddedHeaders))
    return false;
  return Level == Detail::Everything || !isInLibrary(Path);
}

ErrorOr<vfs::Status> DependencyRecorder::status(const Twine &Path) {
  ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
  if (std::string Name = Path.str(); isWanted(Name))
    Dependencies.insert({std::move(Name), FileQuery::Kind, kindAnswer(Found)});
  return Found;
}

ErrorOr<std::unique_ptr<vfs::File>>
DependencyRecorder::openFileForRead(const Twine &Path) {
  auto File = ProxyFileSystem::openFileForRead(Path);
  std::string Name = Path.str();
  if (!isWanted(Name))
    return File;
  Dependencies.insert({Name, FileQuery::Kind,
                       kindAnswer(File ? (*File)->status() : File.getError())});
  if (!File)
    return File;
  return std::make_unique<RecordedFile>(std::move(*File), std::move(Name),
                                        *this);
}

vfs::directory_iterator
DependencyRecorder::dir_begin(const Twine &Folder, std::error_code &Failure) {
  if (const std::string Name = Folder.str(); isWanted(Name))
    queryAndNote(FileQuery::Listing, Name);
  return ProxyFileSystem::dir_begin(Folder, Failure);
}

void DependencyRecorder::queryAndNote(FileQuery Query,
                                      const std::string &Path) {
  Dependencies.insert({Path, Query, queryFile(Query, Path, Prefixes)});
}

void DependencyRecorder::noteText(const std::string &Path, StringRef Text) {
  if (Level == Detail::Directives)
    Dependencies.insert({Path, FileQuery::Directives, directivesAnswer(Text)});
  else
    Dependencies.insert({Path, FileQuery::Contents, digestOf(Text)});
  if (isInLibrary(Path))
    return;

  // Facts name the file that the path leads to, and cannot move with a prefix
  // that the file spells out.
  queryAndNote(FileQuery::Target, Path);
  for (const std::string &Prefix : Prefixes.folders())
    if (Prefix.size() > 1 && Text.contains(Prefix + "/"))
      queryAndNote(FileQuery::Spelling, Prefix);
}

std::vector<FileDependency> DependencyRecorder::dependencies() const {
  std::vector<FileDependency> Needed;
  for (const FileDependency &Each : Dependencies) {
    // Text implies a file. Dependencies of one path are neighbours, `Kind`
    // first.
    if (Each.Query == FileQuery::Contents && !Needed.empty() &&
        Needed.back().Query == FileQuery::Kind &&
        Needed.back().Path == Each.Path)
      Needed.pop_back();
    Needed.push_back(Each);
  }
  return Needed;
}

} // namespace samedev
