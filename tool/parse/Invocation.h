// Sets Clang up to read a source as its CUDA build would, as far as host code
// goes.

#ifndef SAMEDEV_TOOL_PARSE_INVOCATION_H
#define SAMEDEV_TOOL_PARSE_INVOCATION_H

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

/// The include folders that Clang searches unasked. Fails if Clang's own
/// headers or the C++ library's are missing.
llvm::Expected<std::vector<std::string>> findCompilerFolders();

/// Threads may share it.
class CompilerFactory {
public:
  CompilerFactory(const Toolchain &Tools,
                  std::vector<std::string> CompilerFolders);

  /// A compiler that prints nothing, and that no error stops. Fails if Clang
  /// rejects a flag.
  llvm::Expected<std::unique_ptr<clang::CompilerInstance>>
  create(const Unit &Source) const;

  /// The same, for a file that exists only as `Text`.
  llvm::Expected<std::unique_ptr<clang::CompilerInstance>>
  createForText(const CompileFlags &Flags, llvm::StringRef Text) const;

private:
  std::vector<std::string> arguments(const Unit &Source) const;

  const Toolchain &Tools;
  std::vector<std::string> CompilerFolders;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PARSE_INVOCATION_H
