// Lowers those of a project's Python files that can lead to something, and
// those that they import. The others are only searched for names.

#ifndef SAMEDEV_TOOL_PYTHON_PYTHONPROJECT_H
#define SAMEDEV_TOOL_PYTHON_PYTHONPROJECT_H

#include "checks/frontend/python/Lower.h"
#include "checks/link/PythonModules.h"
#include "checks/parsed/ParsedFile.h"
#include "tool/cache/Store.h"
#include "tool/sources/PythonSearch.h"
#include <set>

namespace samedev {

class PythonProject {
public:
  PythonProject(const PythonSources &Sources, const PathPrefixMap &Prefixes,
                unsigned Jobs, CacheStore &Store);

  struct Selection {
    std::vector<ParsedFile> Files;
    /// Of each one's text, and of its place in the project.
    std::vector<Digest> Digests;
    /// On the files that cannot be read, or that have syntax errors.
    std::vector<std::string> Warnings;
  };

  /// The files that may lead to a kernel. None unless a selected one does.
  Selection launching();
  /// Those that may lead to a call of one of the ops of C++ with these names.
  Selection calling(llvm::ArrayRef<llvm::StringRef> Names);
  bool mentions(llvm::StringRef Name);
  /// Of all the files. None if one has changed since it was found.
  std::optional<Digest> digest() const;

private:
  struct File {
    llvm::StringRef Path;
    PythonSource Source;
    /// The hashes of its identifiers, sorted.
    std::vector<uint32_t> Words = {};
    /// Those that follow a dot, unless `self` is before it, or an `import`.
    std::vector<uint32_t> ForeignWords = {};
    std::unique_ptr<python::LoweredFile> Lowered = nullptr;
    std::string ReadError = {};
  };

  void indexWords();
  void lower(llvm::ArrayRef<size_t> Wanted);
  /// The files that one imports.
  std::vector<size_t> importsOf(size_t Importer) const;
  /// The seeds, and the files that use what mentions the names in those.
  std::set<size_t> leadingTo(std::vector<size_t> Seeds,
                             llvm::ArrayRef<llvm::StringRef> Names);
  Selection withImports(const std::set<size_t> &Leading);

  const PathPrefixMap &Prefixes;
  unsigned Jobs;
  CacheStore &Store;
  std::vector<File> Files;
  analysis::PythonModules Modules;
  bool IsIndexed = false;
  bool HasChanged = false;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PYTHON_PYTHONPROJECT_H
