#include "checks/report/Example.h"

namespace samedev {

std::string spellValue(const Example::Scalar &Given) {
  if (!Given.Value)
    return "None";
  if (const auto *Text = std::get_if<std::string>(&*Given.Value))
    return '"' + *Text + '"';
  if (const bool *Flag = std::get_if<bool>(&*Given.Value))
    return *Flag ? "True" : "False";
  return std::to_string(std::get<int64_t>(*Given.Value));
}

} // namespace samedev
