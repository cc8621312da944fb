// Where a check is written, and the op that it is in.

#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace samedev::detail {

struct Site {
  const char* function;
  const char* signature;
  const char* file;
  uint32_t line;
  const char* arguments;
};

// In a lambda, such as a dispatch macro's, `function` is `operator()`. GCC and
// Clang start the signature with the function around it, whose name is the last
// word before the first parameter list.
inline std::string op_name(const Site& site) {
  if (std::string_view(site.function) != "operator()") {
    return site.function;
  }
  const std::string_view signature = site.signature;
  std::string word;
  int angles = 0;
  for (size_t at = 0; at < signature.size(); ++at) {
    const char here = signature[at];
    if (here == '<' || here == '>') {
      angles += here == '<' ? 1 : -1;
    } else if (angles > 0) {
      continue;
    } else if (here == '(' && !word.empty()) {
      const bool is_around = word != "operator" &&
          signature.find("::", at) != std::string_view::npos;
      return is_around ? word : site.function;
    } else if (std::string_view(" :*&()").find(here) != std::string::npos) {
      word.clear();
    } else {
      word += here;
    }
  }
  return site.function;
}

} // namespace samedev::detail

#if defined(__GNUC__)
#define SAMEDEV_DETAIL_SIGNATURE __PRETTY_FUNCTION__
#else
#define SAMEDEV_DETAIL_SIGNATURE __func__
#endif

#define SAMEDEV_DETAIL_SITE(arguments)                                \
  ::samedev::detail::Site {                                           \
    __func__, SAMEDEV_DETAIL_SIGNATURE, __FILE__, __LINE__, arguments \
  }
