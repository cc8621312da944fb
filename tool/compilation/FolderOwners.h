// Tells whose code an include folder holds: the project's, a library's or the
// toolchain's.

#ifndef SAMEDEV_TOOL_COMPILATION_FOLDEROWNERS_H
#define SAMEDEV_TOOL_COMPILATION_FOLDEROWNERS_H

#include "tool/compilation/Flags.h"
#include "tool/sources/Tree.h"
#include "llvm/ADT/StringMap.h"
#include <string>

namespace samedev {

class FolderOwners {
public:
  FolderOwners(std::string Root, Tree &Files)
      : Root(std::move(Root)), Files(Files) {}

  /// The engine analyses everything but system headers, so each folder is filed
  /// by whose code it holds, whatever the build called it. The toolchain's
  /// folders are dropped, since one toolchain serves all files.
  void refile(CompileFlags &Flags);

private:
  enum class Owner : uint8_t { Project, Library, Toolchain, Unknown };

  struct IncludeFolder {
    std::string Real;
    Owner Holds = Owner::Unknown;
  };

  const IncludeFolder &classify(llvm::StringRef Folder);

  std::string Root;
  Tree &Files;
  llvm::StringMap<IncludeFolder> Folders;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_COMPILATION_FOLDEROWNERS_H
