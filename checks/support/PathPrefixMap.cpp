#include "checks/support/PathPrefixMap.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev {

std::optional<PathPrefixMap::Mention>
PathPrefixMap::find(llvm::StringRef Text) const {
  constexpr llvm::StringLiteral Openers = " '\"(<=";
  for (size_t At = Text.find('/'); At != llvm::StringRef::npos;
       At = Text.find('/', At + 1)) {
    if (At != 0 && !Openers.contains(Text[At - 1]))
      continue;
    std::optional<Mention> Longest;
    for (const auto &[Index, Folder] : llvm::enumerate(Folders))
      if (llvm::StringRef Rest = Text.substr(At);
          Folder.size() > 1 && Rest.consume_front(Folder) &&
          (Rest.empty() || Rest.front() == '/') &&
          (!Longest || Folder.size() > Folders[Longest->Prefix].size()))
        Longest = {At, Index};
    if (Longest)
      return Longest;
  }
  return std::nullopt;
}

} // namespace samedev
