// Sets Clang up to read a source as its CUDA build would, as far as host code
// goes.

#ifndef SAMEDEV_TOOL_COMPILER_COMPILERFACTORY_H
#define SAMEDEV_TOOL_COMPILER_COMPILERFACTORY_H

#include "tool/cache/DependencyRecorder.h"
#include "tool/compiler/Narrowing.h"
#include "tool/project/Project.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <memory>
#include <string>
#include <vector>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace samedev {

/// About what Clang allocates to parse PyTorch's headers.
constexpr unsigned WholeParseMebibytes = 300;

/// The include folders that Clang searches unasked. Fails if Clang's own
/// headers or the C++ library's are missing.
llvm::Expected<std::vector<std::string>> findCompilerFolders();

class CompilerFactory {
public:
  CompilerFactory(const Toolchain &Tools,
                  std::vector<std::string> CompilerFolders,
                  const PathPrefixMap &Prefixes,
                  const Narrowing *Narrowed = nullptr);

  /// A compiler that prints nothing, and that no error stops. Fails if Clang
  /// rejects a flag. `Image` is a precompiled header to start from.
  llvm::Expected<std::unique_ptr<clang::CompilerInstance>>
  create(const Unit &Source, llvm::StringRef Image = "") const;

  /// The same, for a file that exists only as `Text`.
  llvm::Expected<std::unique_ptr<clang::CompilerInstance>>
  createForText(const CompileFlags &Flags, llvm::StringRef Text) const;

  /// For Clang's driver.
  std::vector<std::string> arguments(const Unit &Source) const;
  /// All that decides how the source is compiled, apart from what files hold.
  std::vector<std::string> describe(const Unit &Source) const;

  /// What the compilers read real files through.
  DependencyRecorder &disk() const { return *Disk; }
  llvm::vfs::FileSystem &files() const { return *Files; }
  /// Null if the libraries are read in full.
  const Narrowing *narrowing() const { return Narrowed; }

private:
  const Narrowing *Narrowed;
  const Toolchain &Tools;
  std::vector<std::string> CompilerFolders;
  llvm::IntrusiveRefCntPtr<DependencyRecorder> Disk;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_COMPILER_COMPILERFACTORY_H
