#include "tool/project/Submodules.h"
#include "tool/files/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

/// Too many names have these for them to tie a header to a submodule.
static constexpr StringLiteral CommonWords[] = {
    "api",    "common",  "config",  "core",    "cpp",   "csrc", "cuda",
    "cxx",    "gpu",     "include", "kernels", "lib",   "ops",  "party",
    "python", "pytorch", "src",     "third",   "torch", "util", "utils"};

static SmallVector<StringRef> wordsIn(StringRef Name) {
  SmallVector<StringRef> Words;
  SplitString(Name, Words, "-_. #0123456789");
  return Words;
}

/// As `stb` and `stb_image` are, or `tiny-cuda-nn` and `tinycudann`.
static bool areAlike(StringRef A, StringRef B) {
  constexpr size_t MinLetters = 3;
  const SmallVector<StringRef> OfA = wordsIn(A);
  const SmallVector<StringRef> OfB = wordsIn(B);
  return (!OfA.empty() && join(OfA, "") == join(OfB, "")) ||
         any_of(OfA, [&](StringRef Word) {
           return Word.size() >= MinLetters && is_contained(OfB, Word) &&
                  !is_contained(CommonWords, Word);
         });
}

std::string submoduleNamed(ArrayRef<std::string> Submodules, StringRef Word) {
  for (const std::string &Module : Submodules)
    if (!Word.empty() && sys::path::filename(Module).contains_insensitive(Word))
      return Module;
  return "";
}

std::string submoduleFor(ArrayRef<std::string> Submodules, StringRef Header,
                         ArrayRef<StringRef> IncludeFolders) {
  const std::string Parts =
      Header.drop_back(sys::path::extension(Header).size()).lower();
  for (const std::string &Module : Submodules) {
    const std::string Name = sys::path::filename(Module).lower();
    if (any_of(split(Parts, '/'),
               [&](StringRef Part) { return areAlike(Part, Name); }))
      return Module;
  }
  for (const std::string &Module : Submodules)
    if (any_of(IncludeFolders,
               [&](StringRef Folder) { return isWithin(Folder, Module); }))
      return Module;
  return "";
}

} // namespace samedev
