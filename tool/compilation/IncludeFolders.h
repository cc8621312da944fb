// Works out a source's include folders from the `#include` lines that would not
// resolve without them.

#ifndef SAMEDEV_TOOL_COMPILATION_INCLUDEFOLDERS_H
#define SAMEDEV_TOOL_COMPILATION_INCLUDEFOLDERS_H

#include "tool/compilation/Flags.h"
#include "tool/sources/SourceScan.h"
#include "tool/sources/Tree.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace samedev {

struct IncludeClosure {
  /// The folders that the source needs besides the given ones.
  CompileFlags Flags;
  /// The source and the project's files that it may include, under any macros.
  std::vector<std::string> Files;
  /// The other source files that it includes whatever the macros are.
  std::vector<std::string> AbsorbedSources;
  /// Whether it includes HIP's headers whatever the macros are.
  bool NeedsHip = false;
  /// The same for the headers of a framework for tests.
  bool NeedsTestFramework = false;
  /// A header that would stop or stall the parse; empty if there is none.
  std::string UnreadableHeader;
};

class IncludeResolver {
public:
  /// `LibraryFolders` are those of the toolchain and of the compiler.
  IncludeResolver(std::string Root, std::vector<std::string> LibraryFolders,
                  Tree &Files, SourceScanCache &Scans)
      : Root(std::move(Root)), LibraryFolders(std::move(LibraryFolders)),
        Files(Files), Scans(Scans) {}

  /// Without `MayDerive`, only the given folders are searched.
  IncludeClosure resolve(llvm::StringRef Source, const CompileFlags &Given,
                         bool MayDerive);

private:
  std::string search(const IncludeLine &Line, llvm::StringRef Includer,
                     const CompileFlags &Given, const CompileFlags &Derived);
  std::string derive(const IncludeLine &Line, llvm::StringRef Includer,
                     llvm::StringRef Source, CompileFlags &Derived);
  std::string findConventionalFolder(llvm::StringRef Name,
                                     llvm::StringRef Source);
  std::string findNearestFolder(llvm::StringRef Name, llvm::StringRef Includer,
                                llvm::StringRef Source);
  const std::vector<std::string> &filesNamed(llvm::StringRef FileName);
  void buildIndex();
  std::string pathInProject(llvm::StringRef Path);
  llvm::StringRef realFolder(llvm::StringRef Folder);
  llvm::StringRef fileIn(llvm::StringRef Folder, llvm::StringRef Name);
  bool holds(llvm::StringRef Folder, llvm::StringRef Name);
  bool isVendored(llvm::StringRef Folder);

  std::string Root;
  std::vector<std::string> LibraryFolders;
  Tree &Files;
  SourceScanCache &Scans;
  /// Every file below the root, sorted, by its name. Made when first needed.
  std::optional<llvm::StringMap<std::vector<std::string>>> Index;
  /// The results of `fileIn`, by folder and name.
  llvm::StringMap<llvm::StringMap<std::string>> KnownFiles;
  llvm::StringMap<std::string> RealFolders;
  llvm::StringMap<bool> KnownVendored;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_COMPILATION_INCLUDEFOLDERS_H
