#include "tool/sources/PythonSearch.h"
#include "checks/model/Backends.h"
#include "checks/model/Python.h"
#include "tool/files/Paths.h"
#include "tool/files/ReadFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <cstring>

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

static bool mayDefineKernels(StringRef Text) {
  using model::python::Trait;
  // On short words, `StringRef::find` takes several times as long.
  const auto Has = [&](StringRef Word) {
    return memmem(Text.data(), Text.size(), Word.data(), Word.size()) !=
           nullptr;
  };
  static const auto Launchers = namesWith(Trait::Launcher);
  static const auto Markers = namesWith(Trait::Marker);
  return Has("[grid](") ||
         (any_of(Launchers,
                 [&](StringRef Word) {
                   // As a word, and not as in "execute".
                   return Has(Word) && (Has((", " + Word + " as ").str()) ||
                                        Has((", " + Word + "\n").str()) ||
                                        Has(("import " + Word).str()) ||
                                        Has(("from " + Word).str()) ||
                                        Has(("@" + Word).str()));
                 }) &&
          any_of(Markers, Has));
}

static PythonSource describe(StringRef Text) {
  return {.MayDefineKernels = mayDefineKernels(Text), .Text = digestOf(Text)};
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
                Tree &Files, PythonSources &Found,
                std::vector<Omission> &LeftOut) {
  const StringRef Folder =
      sys::fs::is_directory(Path) ? Path : sys::path::parent_path(Path);
  const StringRef Top =
      isWithin(Folder, Root) ? distributionOf(Folder, Root) : Folder;
  bool HasSelected = false;
  bool HasKernels = false;
  Files.walk(
      Top,
      [&](StringRef Inner) {
        return Files.classify(Inner) == FolderKind::Own ||
               isWithin(Path, Inner);
      },
      [&](const TreeEntry &Entry) {
        if (Entry.Kind != EntryKind::File || !isScript(Entry.Path))
          return;
        const bool IsSelected = isWithin(Entry.Path, Path);
        // What the user names is never left out.
        const StringRef From = IsSelected ? Path : Top;
        const StringRef Relative = StringRef(Entry.Path).substr(From.size());
        const auto Known = Found.find(Entry.RealPath);
        PythonSource Source = Known == Found.end()
                                  ? describe(readOrEmpty(Entry.Path))
                                  : Known->second;
        const StringRef Glob =
            Relative.empty() ? "" : Excludes.findMatch(Entry.Path, From);
        const std::string Reason =
            !Glob.empty()                  ? describeExclusion(Glob)
            : isTestOrBenchmark(Relative)  ? "a test or a benchmark"
            : isOtherBackendPath(Relative) ? OtherBackend.str()
                                           : "";
        if (!Reason.empty()) {
          if (IsSelected && Source.MayDefineKernels)
            LeftOut.push_back({Entry.Path, Reason});
          return;
        }
        Source.IsSelected |= IsSelected;
        Found[Entry.RealPath] = Source;
        HasSelected |= IsSelected;
        HasKernels |= Source.MayDefineKernels;
      });
  return HasSelected && HasKernels;
}

} // namespace samedev
