#include "tool/text/SourceText.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace samedev {

static StringRef withoutByteOrderMark(StringRef Bytes) {
  Bytes.consume_front("\xEF\xBB\xBF");
  return Bytes;
}

SourceText::SourceText(std::string Bytes) : Bytes(std::move(Bytes)) {
  const StringRef Text = bytes();
  Starts.push_back(Text.size() - withoutByteOrderMark(Text).size());
  for (size_t At = 0; At < Text.size(); ++At)
    if (Text[At] == '\n' ||
        (Text[At] == '\r' && !Text.substr(At + 1).starts_with("\n")))
      Starts.push_back(At + 1);
}

StringRef SourceText::lineEnding() const {
  return Starts.size() == 1
             ? "\n"
             : bytes().slice(Starts[0] + line(1).size(), Starts[1]);
}

StringRef SourceText::line(uint32_t Number) const {
  if (Number == 0 || Number > Starts.size())
    return "";
  return bytes().drop_front(Starts[Number - 1]).take_until([](char C) {
    return C == '\n' || C == '\r';
  });
}

size_t SourceText::offsetOf(uint32_t Line, uint32_t Column) const {
  if (Line > Starts.size())
    return Bytes.size();
  return Starts[std::max(Line, 1U) - 1] +
         std::min<size_t>(std::max(Column, 1U) - 1, line(Line).size());
}

std::pair<uint32_t, uint32_t> SourceText::lineAndColumn(size_t Offset) const {
  Offset = std::max(Offset, Starts.front());
  const auto Next = upper_bound(Starts, Offset);
  return {Next - Starts.begin(), Offset - *std::prev(Next) + 1};
}

std::string normaliseText(StringRef Bytes) {
  Bytes = withoutByteOrderMark(Bytes);
  std::string Text = Bytes.str();
  for (size_t At = Bytes.find('\r'); At != StringRef::npos;
       At = Bytes.find('\r', At + 1))
    if (!Bytes.substr(At + 1).starts_with("\n"))
      Text[At] = '\n';
  return Text;
}

} // namespace samedev
