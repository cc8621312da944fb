#include "tool/sources/PythonScan.h"
#include "checks/model/Python.h"
#include "checks/support/Parallel.h"
#include "tool/files/ReadFile.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include <cstring>

using namespace llvm;

namespace samedev {

/// On short words, `StringRef::find` takes several times as long.
static bool contains(StringRef Text, StringRef Word) {
  return memmem(Text.data(), Text.size(), Word.data(), Word.size()) != nullptr;
}

static bool mayDefineKernels(StringRef Text) {
  using model::python::Trait;
  const auto Has = [&](StringRef Word) { return contains(Text, Word); };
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

static PythonScan scan(StringRef Path) {
  const std::string Text = readOrEmpty(Path);
  return {mayDefineKernels(Text),
          contains(Text, "cpp_extension") || contains(Text, "load_inline"),
          digestOf(Text)};
}

void PythonScanCache::prefetch(ArrayRef<StringRef> Paths) {
  std::vector<StringMapEntry<PythonScan> *> Open;
  for (const StringRef Path : Paths)
    if (const auto [Entry, IsNew] = Scans.try_emplace(Path); IsNew)
      Open.push_back(&*Entry);
  inParallel(Open.size(), Jobs, Stack::Ordinary, [&](size_t Index) {
    Open[Index]->second = scan(Open[Index]->first());
  });
}

const PythonScan &PythonScanCache::get(StringRef Path) {
  const auto [Entry, IsNew] = Scans.try_emplace(Path);
  if (IsNew)
    Entry->second = scan(Path);
  return Entry->second;
}

} // namespace samedev
