#include "tool/script/Text.h"
#include <algorithm>

using namespace llvm;

namespace samedev::script {

Text::Text(StringRef Bytes, StringRef File, size_t Offset) : Bytes(Bytes) {
  if (!Bytes.empty())
    Pieces.push_back({0, File, Offset});
}

Text &Text::operator+=(const Text &More) {
  for (const auto &[Start, File, Offset] : More.Pieces)
    Pieces.push_back({Bytes.size() + Start, File, Offset});
  Bytes += More.Bytes;
  return *this;
}

Text Text::slice(StringRef Part) const {
  Text Result;
  if (Part.empty())
    return Result;
  Result.Bytes = Part;
  const size_t From = Part.data() - Bytes.data();
  for (auto It = std::ranges::upper_bound(Pieces, From, {}, &Piece::Start) - 1;
       It != Pieces.end() && It->Start < From + Part.size(); ++It) {
    const size_t Start = std::max(It->Start, From);
    Result.Pieces.push_back(
        {Start - From, It->File, It->Offset + (Start - It->Start)});
  }
  return Result;
}

Text Text::replace(StringRef Old, const Text &New) const {
  Text Result;
  StringRef Rest = Bytes;
  for (size_t At = Rest.find(Old); At != StringRef::npos && !Old.empty();
       At = Rest.find(Old)) {
    Result += slice(Rest.take_front(At));
    Result += New;
    Rest = Rest.drop_front(At + Old.size());
  }
  return Result += slice(Rest);
}

} // namespace samedev::script
