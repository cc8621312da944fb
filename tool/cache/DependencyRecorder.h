// The real file system, which notes each question that it is asked. A lookup
// that fails is noted too: a header that appears there would hide another.

#ifndef SAMEDEV_TOOL_CACHE_DEPENDENCYRECORDER_H
#define SAMEDEV_TOOL_CACHE_DEPENDENCYRECORDER_H

#include "tool/cache/FileDependency.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <set>

namespace samedev {

class Recorder final : public llvm::vfs::ProxyFileSystem {
public:
  Recorder(std::vector<std::string> Libraries, const PathPrefixMap &Prefixes);

  enum class Detail : uint8_t {
    /// Threads may share it only in this state.
    Nothing,
    /// What decides which headers a source reaches: the lookups outside the
    /// libraries, and the directives of the files that are found there.
    Directives,
    Everything,
  };

  void start(Detail Wanted) { Level = Wanted; }
  void note(Probe Earlier) { Noted.insert(std::move(Earlier)); }
  /// Sorted.
  std::vector<Probe> probes() const;

  bool isInLibrary(llvm::StringRef Path) const;

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override {
    return static_cast<bool>(status(Path));
  }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Folder,
                                          std::error_code &Failure) override;

  void noteText(const std::string &Path, llvm::StringRef Text);

private:
  bool isWanted(llvm::StringRef Path) const;
  void askAndNote(Question Asked, const std::string &Path);

  std::vector<std::string> Libraries;
  const PathPrefixMap &Prefixes;
  Detail Level = Detail::Nothing;
  std::set<Probe> Noted;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_CACHE_DEPENDENCYRECORDER_H
