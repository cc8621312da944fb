#include "tool/files/JsonFile.h"
#include "checks/support/Parallel.h"
#include "tool/text/Strings.h"

using namespace llvm;

namespace samedev {

/// LLVM spells it "[3:13, byte=35]: Expected object key".
static Error withPlainPlace(Error Failure) {
  const std::string Message = toString(std::move(Failure));
  const auto [Place, Cause] = StringRef(Message).split("]: ");
  const auto [Line, Column] = Place.drop_front().split(',').first.split(':');
  // Only the end of the text lies before a line's first character.
  const std::string Where =
      Column == "0" ? "at its end"
                    : ("in line " + Line + ", column " + Column).str();
  return createStringError(Where + ": " + Cause.take_front().lower() +
                           Cause.drop_front());
}

Error readJson(StringRef Text, function_ref<Error(const json::Value &)> Read) {
  if (Text.trim().empty())
    return createStringError("it is empty");
  // LLVM recurses without limit, both to parse a value and to free it.
  std::optional<Error> Result;
  onDeepStack([&] {
    Expected<json::Value> Top = json::parse(validUtf8(Text));
    Result.emplace(Top ? Read(*Top) : withPlainPlace(Top.takeError()));
  });
  return std::move(*Result);
}

} // namespace samedev
