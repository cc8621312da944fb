#include "tool/sources/PythonSearch.h"
#include "checks/model/Backends.h"
#include "tool/files/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

static bool isTestOrBenchmark(StringRef RelativePath) {
  return any_of(split(RelativePath, '/'), [](StringRef Part) {
    Part.consume_back(".py");
    return Part == "conftest" || Part.ends_with("_test") ||
           any_of(ArrayRef<StringRef>{"test", "tests", "bench", "benchmark",
                                      "benchmarks", "benchmarking"},
                  [&](StringRef Word) {
                    return Part == Word || Part.starts_with((Word + "_").str());
                  });
  });
}

/// The nearest folder that is built or installed as one.
static StringRef distributionOf(StringRef Folder, StringRef Root) {
  for (; Folder != Root && isWithin(Folder, Root);
       Folder = sys::path::parent_path(Folder))
    if (!hasFile(Folder, "__init__.py") &&
        (hasFile(Folder, "setup.py") || hasFile(Folder, "pyproject.toml") ||
         hasFile(Folder, "build.toml")))
      break;
  return Folder;
}

bool findPython(StringRef Path, StringRef Root, const Exclusions &Excludes,
                Tree &Files, PythonScanCache &Scans, PythonSources &Found,
                std::vector<Omission> &LeftOut) {
  const StringRef Folder =
      sys::fs::is_directory(Path) ? Path : sys::path::parent_path(Path);
  const StringRef Top =
      isWithin(Folder, Root) ? distributionOf(Folder, Root) : Folder;
  std::vector<TreeEntry> Scripts;
  Files.walk(
      Top,
      [&](StringRef Inner) {
        return Files.classify(Inner) == FolderKind::Own ||
               isWithin(Path, Inner);
      },
      [&](const TreeEntry &Entry) {
        if (Entry.Kind == EntryKind::File && isScript(Entry.Path))
          Scripts.push_back(Entry);
      });
  Scans.prefetch(to_vector_of<StringRef>(
      map_range(Scripts, std::mem_fn(&TreeEntry::RealPath))));

  bool HasSelected = false;
  bool HasKernels = false;
  for (const TreeEntry &Entry : Scripts) {
    const bool IsSelected = isWithin(Entry.Path, Path);
    // What the user names is never left out.
    const StringRef From = IsSelected ? Path : Top;
    const StringRef Relative = StringRef(Entry.Path).substr(From.size());
    const StringRef Glob =
        Relative.empty() ? "" : Excludes.findMatch(Entry.Path, From);
    const std::string Reason =
        !Glob.empty()                  ? describeExclusion(Glob)
        : isTestOrBenchmark(Relative)  ? "a test or a benchmark"
        : isOtherBackendPath(Relative) ? OtherBackend.str()
                                       : "";
    if (!Reason.empty()) {
      if (IsSelected && Scans.get(Entry.RealPath).MayDefineKernels)
        LeftOut.push_back({Entry.Path, Reason});
      continue;
    }
    PythonSource &Source = Found[Entry.RealPath];
    Source.Scan = Scans.get(Entry.RealPath);
    Source.IsSelected |= IsSelected;
    HasSelected |= IsSelected;
    HasKernels |= Source.Scan.MayDefineKernels;
  }
  return HasSelected && HasKernels;
}

} // namespace samedev
