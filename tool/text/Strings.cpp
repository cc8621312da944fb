#include "tool/text/Strings.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace samedev {

std::string validUtf8(StringRef Text) {
  // fixUTF8 asserts that there is something to fix.
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

uint32_t utf16Column(StringRef Line, uint32_t Column) {
  const StringRef Before = Line.take_front(std::max(Column, 1U) - 1);
  SmallVector<UTF16> Units;
  convertUTF8ToUTF16String(validUtf8(Before), Units);
  return std::max(Column, 1U) - Before.size() + Units.size();
}

std::string printable(StringRef Text) {
  const std::string Valid = validUtf8(Text);
  std::string Result;
  for (StringRef Rest = Valid; !Rest.empty();) {
    const StringRef Character =
        Rest.take_front(getNumBytesForUTF8(Rest.front()));
    Rest = Rest.drop_front(Character.size());
    const UTF8 *Bytes = Character.bytes_begin();
    UTF32 Code = 0;
    convertUTF8Sequence(&Bytes, Character.bytes_end(), &Code, strictConversion);
    if (sys::unicode::isPrintable(static_cast<int>(Code)))
      Result += Character;
    else
      Result += formatv("<U+{0:X-4}>", Code);
  }
  return Result;
}

std::string counted(size_t Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

} // namespace samedev
