#include "tool/files/JsonFile.h"
#include "tool/text/Strings.h"

using namespace llvm;

namespace samedev {

/// LLVM's parser recurses without limit. These files need four levels.
static constexpr int MaxDepth = 64;

static bool isTooDeep(StringRef Text) {
  int Depth = 0;
  bool InString = false;
  for (size_t At = 0; At < Text.size() && Depth <= MaxDepth; ++At) {
    const char C = Text[At];
    if (C == '\\')
      ++At;
    else if (C == '"')
      InString = !InString;
    else if (!InString)
      Depth += static_cast<int>(C == '[' || C == '{') -
               static_cast<int>(C == ']' || C == '}');
  }
  return Depth > MaxDepth;
}

Expected<json::Value> parseJson(StringRef Text) {
  if (Text.trim().empty())
    return createStringError("it is empty");
  if (isTooDeep(Text))
    return createStringError("it is nested more than " + Twine(MaxDepth) +
                             " levels deep");
  return json::parse(validUtf8(Text));
}

} // namespace samedev
