// Finds the place for an include.

#include "tool/files/Paths.h"
#include "tool/fix/FixBuilder.h"
#include "tool/fix/VendoredHeader.h"
#include "tool/sources/Layout.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Path.h"
#include <functional>

using namespace llvm;

namespace samedev::fix {

static bool isCudaHeader(StringRef Header) {
  return Header.contains_insensitive("cuda") || Header.contains(".cuh");
}

/// A new include goes beside its like.
static int likeness(StringRef Header) {
  if (!Header.starts_with("<"))
    return 0;
  return is_contained({"<ATen", "<c10", "<torch", "<samedev"},
                      Header.split('/').first)
             ? 2
             : 1;
}

/// The include that `Header` must precede to keep the alphabetical order of the
/// lines that end with `Last`. Null if it follows them, or they have no order.
static const Include *successorOf(const LexedFile &File, StringRef Header,
                                  const Include *Last) {
  const Include *First = Last;
  while (First != File.includes().begin() &&
         First[-1].Header.starts_with("<") &&
         File.lineOf(First[-1].Hash->Offset) + 1 ==
             File.lineOf(First->Hash->Offset))
    --First;
  const auto Block = make_range(First, Last + 1);
  if (First == Last || !Header.starts_with("<") ||
      !is_sorted(map_range(Block, std::mem_fn(&Include::Header))))
    return nullptr;
  const Include *Next =
      find_if(Block, [&](const Include &Each) { return Each.Header > Header; });
  return Next != Block.end() && File.startsLine(*Next->Hash) ? Next : nullptr;
}

/// `Header` has its brackets or quotes.
bool FixBuilder::addInclude(StringRef Header, ArrayRef<StringRef> Providers,
                            const Token &Use) {
  // Any other file may also be built for the CPU alone.
  const bool NeedsCudaBranch =
      isCudaHeader(Header) &&
      !is_contained({".cu", ".cuh"}, sys::path::extension(File.Path));
  const Include *Best = nullptr;
  std::tuple<bool, int, int> BestRank;
  for (const Include &Each : File.includes()) {
    if (Each.Hash > &Use || !File.encloses(*Each.Hash, Use))
      continue;
    if (const StringRef Name = Each.Header.drop_front().drop_back();
        Name == Header.drop_front().drop_back() ||
        is_contained(Providers, Name))
      return true;
    if (NeedsCudaBranch && Each.Hash->Branch != Use.Branch &&
        !isCudaHeader(Each.Header))
      continue;
    // Branches are numbered in order, so an outer one has the lower number.
    const std::tuple Rank{Each.IsLeading, -static_cast<int>(Each.Hash->Branch),
                          likeness(Each.Header)};
    if (!Best || Rank >= BestRank) {
      Best = &Each;
      BestRank = Rank;
    }
  }
  // A file without includes may be a fragment of a namespace or a function.
  if (!Best)
    return false;
  const std::string Directive = ("#include " + Header).str();
  if (const Include *Next = successorOf(File, Header, Best)) {
    const size_t Start = File.startOfLine(Next->Hash->Offset);
    suggest(Start, Directive);
    insert(Start, (Directive + File.Source.lineEnding()).str());
    return true;
  }
  const size_t End = File.endOfLine(File.endWithComments(*Best->Last));
  suggest(End + File.Source.lineEnding().size(), Directive);
  insert(End, (File.Source.lineEnding() + Directive).str());
  return true;
}

bool FixBuilder::include(StringRef Header, ArrayRef<StringRef> Providers,
                         const Token &Use) {
  return addInclude(("<" + Header + ">").str(), Providers, Use);
}

bool FixBuilder::includeRuntime(const Token &Use) {
  SmallVector<StringRef> Copies;
  for (const Include &Each : File.includes())
    if (Each.Header.drop_back().ends_with(RuntimeHeader))
      Copies.push_back(Each.Header.drop_front().drop_back());
  if (!Copies.empty() || FindsRuntime())
    return include(RuntimeHeader, Copies, Use);

  const StringRef Own = sys::path::parent_path(File.Path);
  const std::string Root = findRoot(Own, Own);
  std::string Path = RuntimeHeader.str();
  for (StringRef Folder = Own; isWithin(Folder, Root) && Folder.size() > 1;
       Folder = sys::path::parent_path(Folder), Path.insert(0, "../"))
    if (hasFile(Folder, RuntimeHeader))
      return addInclude('"' + Path + '"', {}, Use);
  Result.VendorsIn = Own;
  return addInclude('"' + RuntimeHeader.str() + '"', {}, Use);
}

} // namespace samedev::fix
