#include "tool/fix/Formatting.h"
#include "tool/files/Paths.h"
#include "clang/Format/Format.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using clang::tooling::Range;
using clang::tooling::Replacement;
using clang::tooling::Replacements;

namespace samedev {

static Replacements sortingOf(const clang::format::FormatStyle &Style,
                              StringRef Path, StringRef Text) {
  Replacements Result;
  for (const Replacement &Each :
       clang::format::sortIncludes(Style, Text, Range(0, Text.size()), Path)) {
    // Clang ends the blank line between two groups with LF in any file.
    const StringRef Block = Each.getReplacementText();
    cantFail(Result.add(Replacement(Path, Each.getOffset(), Each.getLength(),
                                    join(split(Block, "\r\n\n"), "\r\n\r\n"))));
  }
  return Result;
}

Error applyProjectStyle(StringRef Path, StringRef Text, Replacements &Edits) {
  if (isScript(Path))
    return Error::success();
  auto Style = clang::format::getStyle("file", Path, "none", Text, nullptr,
                                       /*AllowUnknownOptions=*/true,
                                       [](const SMDiagnostic &, void *) {});
  if (!Style || Style->DisableFormat)
    return Style.takeError();
  std::vector<Range> Written;
  int64_t Shift = 0;
  for (const Replacement &Each : Edits) {
    // New lines start at the end of an old one, which is not to change.
    const StringRef Whole = Each.getReplacementText();
    const StringRef Code = Whole.trim();
    if (!Code.empty())
      Written.emplace_back(Each.getOffset() + Shift +
                               (Code.begin() - Whole.begin()),
                           Code.size());
    Shift += static_cast<int64_t>(Whole.size()) - Each.getLength();
  }
  Edits = Edits.merge(clang::format::reformat(
      *Style, cantFail(applyAllReplacements(Text, Edits)), Written, Path));
  // Where the old includes are in order, only the new ones move.
  if (sortingOf(*Style, Path, Text).empty())
    Edits = Edits.merge(
        sortingOf(*Style, Path, cantFail(applyAllReplacements(Text, Edits))));
  return Error::success();
}

} // namespace samedev
