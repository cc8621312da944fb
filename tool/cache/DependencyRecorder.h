// The real file system, which notes each query made of it. A lookup
// that fails is noted too: a header that appears there would hide another.

#ifndef SAMEDEV_TOOL_CACHE_DEPENDENCYRECORDER_H
#define SAMEDEV_TOOL_CACHE_DEPENDENCYRECORDER_H

#include "tool/cache/FileDependency.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <set>

namespace samedev {

class DependencyRecorder final : public llvm::vfs::ProxyFileSystem {
public:
  DependencyRecorder(std::vector<std::string> Libraries,
                     const PathPrefixMap &Prefixes);

  enum class Detail : uint8_t {
    /// Threads may share it only in this state.
    Nothing,
    /// What decides which headers a source reaches: the lookups outside the
    /// libraries, and the directives of the files that are found there.
    Directives,
    Everything,
  };

  void start(Detail NewLevel) { Level = NewLevel; }
  void note(FileDependency Earlier) { Dependencies.insert(std::move(Earlier)); }
  /// Sorted.
  std::vector<FileDependency> dependencies() const;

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
  void queryAndNote(FileQuery Query, const std::string &Path);

  std::vector<std::string> Libraries;
  const PathPrefixMap &Prefixes;
  Detail Level = Detail::Nothing;
  std::set<FileDependency> Dependencies;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_CACHE_DEPENDENCYRECORDER_H
