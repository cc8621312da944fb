#include "tool/files/JsonFile.h"
#include "checks/support/Parallel.h"
#include "tool/text/Strings.h"

using namespace llvm;

namespace samedev {

Error readJson(StringRef Text, function_ref<Error(const json::Value &)> Read) {
  if (Text.trim().empty())
    return createStringError("it is empty");
  // LLVM recurses without limit, both to parse a value and to free it.
  std::optional<Error> Result;
  onDeepStack([&] {
    Expected<json::Value> Top = json::parse(validUtf8(Text));
    Result.emplace(Top ? Read(*Top) : Top.takeError());
  });
  return std::move(*Result);
}

} // namespace samedev
