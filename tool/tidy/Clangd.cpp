// The `samedev-clangd` program: clangd, with samedev's checks linked in and on.
// Clang installs clangd's libraries but not its headers, hence the
// declarations.

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include <memory>

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace clang::clangd {

int clangdMain(int Count, char **Arguments);

class SymbolIndex;

namespace remote {

/// There is never an index to delete.
// NOLINTNEXTLINE(misc-use-internal-linkage): getClient would be internal too.
struct NoDeleter {
  void operator()(SymbolIndex * /*Index*/) const {}
};

/// The real one would bring in gRPC.
// NOLINTNEXTLINE(misc-use-internal-linkage): clangd calls it.
std::unique_ptr<SymbolIndex, NoDeleter> getClient(StringRef /*Address*/,
                                                  StringRef /*Root*/) {
  errs() << "samedev-clangd has no remote index\n";
  return nullptr;
}

} // namespace remote
} // namespace clang::clangd

// The linker's --wrap sends clangd's calls of two of its functions to the
// `samedev...` ones, which spares every project a .clangd file.
// NOLINTBEGIN(misc-use-internal-linkage)
using TidyProvider = function_ref<void(ClangTidyOptions &, StringRef)>;
std::optional<bool> stockIsFast(StringRef Check) asm("__real_" SAMEDEV_IS_FAST);
std::optional<bool>
samedevIsFast(StringRef Check) asm("__wrap_" SAMEDEV_IS_FAST);
ClangTidyOptions stockOptions(TidyProvider Provider,
                              StringRef File) asm("__real_" SAMEDEV_OPTIONS);
ClangTidyOptions samedevOptions(TidyProvider Provider,
                                StringRef File) asm("__wrap_" SAMEDEV_OPTIONS);

/// clangd drops the checks that it has not timed.
std::optional<bool> samedevIsFast(StringRef Check) {
  return Check.starts_with("samedev-") ? true : stockIsFast(Check);
}

/// All the checks are on, unless the configuration begins by naming some.
ClangTidyOptions samedevOptions(TidyProvider Provider, StringRef File) {
  ClangTidyOptions Options = stockOptions(Provider, File);
  const std::string Checks = Options.Checks.value_or("");
  SmallVector<StringRef> Globs;
  SplitString(Checks, Globs, ", \t\r\n");
  auto *First =
      find_if(Globs, [](StringRef Glob) { return Glob.contains("samedev"); });
  if (First == Globs.end() || First->starts_with("-"))
    Globs.insert(First, "samedev-*");
  Options.Checks = join(Globs, ",");
  return Options;
}
// NOLINTEND(misc-use-internal-linkage)

int main(int Count, char **Arguments) {
  // clangd would look for Clang's own headers beside this program.
  std::string Resources = "--resource-dir=" SAMEDEV_CLANG_RESOURCES;
  std::vector<char *> Words(Arguments, Arguments + Count);
  if (sys::fs::is_directory(SAMEDEV_CLANG_RESOURCES) &&
      none_of(Words,
              [](StringRef Word) { return Word.contains("-resource-dir"); }))
    Words.push_back(Resources.data());
  Words.push_back(nullptr);
  return clang::clangd::clangdMain(static_cast<int>(Words.size()) - 1,
                                   Words.data());
}
