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
  RecordedFile(std::unique_ptr<vfs::File> Real, std::string Path, Recorder &Log)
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
  Recorder &Log;
};

} // namespace

Recorder::Recorder(std::vector<std::string> Libraries,
                   const PathPrefixMap &Prefixes)
    : ProxyFileSystem(currentFiles()), Libraries(std::move(Libraries)),
      Prefixes(Prefixes) {}

bool Recorder::isInLibrary(StringRef Path) const {
  const auto IsInOne = [&](StringRef Plain) {
    return any_of(Libraries,
                  [&](StringRef Folder) { return isWithin(Plain, Folder); });
  };
  return Path.contains("/..") ? IsInOne(joinPath("/", Path)) : IsInOne(Path);
}

bool Recorder::isWanted(StringRef Path) const {
  if (Level == Detail::Nothing || isWithin(Path, EmbeddedHeaders))
    return false;
  return Level == Detail::Everything || !isInLibrary(Path);
}

ErrorOr<vfs::Status> Recorder::status(const Twine &Path) {
  ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
  if (std::string Name = Path.str(); isWanted(Name))
    Noted.insert({std::move(Name), Question::Kind, kindAnswer(Found)});
  return Found;
}

ErrorOr<std::unique_ptr<vfs::File>>
Recorder::openFileForRead(const Twine &Path) {
  auto File = ProxyFileSystem::openFileForRead(Path);
  std::string Name = Path.str();
  if (!isWanted(Name))
    return File;
  Noted.insert({Name, Question::Kind,
                kindAnswer(File ? (*File)->status() : File.getError())});
  if (!File)
    return File;
  return std::make_unique<RecordedFile>(std::move(*File), std::move(Name),
                                        *this);
}

vfs::directory_iterator Recorder::dir_begin(const Twine &Folder,
                                            std::error_code &Failure) {
  if (const std::string Name = Folder.str(); isWanted(Name))
    askAndNote(Question::Listing, Name);
  return ProxyFileSystem::dir_begin(Folder, Failure);
}

void Recorder::askAndNote(Question Asked, const std::string &Path) {
  Noted.insert({Path, Asked, ask(Asked, Path, Prefixes)});
}

void Recorder::noteText(const std::string &Path, StringRef Text) {
  if (Level == Detail::Directives)
    Noted.insert({Path, Question::Directives, directivesAnswer(Text)});
  else
    Noted.insert({Path, Question::Contents, digestOf(Text)});
  if (isInLibrary(Path))
    return;

  // Facts name the file that the path leads to, and cannot move with a prefix
  // that the file spells out.
  askAndNote(Question::Target, Path);
  for (const std::string &Prefix : Prefixes.folders())
    if (Prefix.size() > 1 && Text.contains(Prefix + "/"))
      askAndNote(Question::Place, Prefix);
}

std::vector<Probe> Recorder::probes() const {
  std::vector<Probe> Needed;
  for (const Probe &Each : Noted) {
    // Text implies a file. Probes of one path are neighbours, `Kind` first.
    if (Each.Asked == Question::Contents && !Needed.empty() &&
        Needed.back().Asked == Question::Kind &&
        Needed.back().Path == Each.Path)
      Needed.pop_back();
    Needed.push_back(Each);
  }
  return Needed;
}

} // namespace samedev
