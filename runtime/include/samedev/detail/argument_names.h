// Finds, in the text that a macro was given, the name of each argument.

#pragma once

#include <cctype>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace samedev::detail {

// The position of the quote that closes the literal opened at `open`.
inline size_t closing_quote(std::string_view text, size_t open) {
  size_t at = open + 1;
  while (at < text.size() && text[at] != text[open]) {
    at += text[at] == '\\' ? 2 : 1;
  }
  return at;
}

// The positions of the commas outside literals and brackets. With
// `angle_brackets`, `name<...>` counts as brackets too.
inline std::vector<size_t> separators(
    std::string_view text,
    bool angle_brackets) {
  std::vector<size_t> commas;
  // For each `<` that is still open, the number of commas before it.
  std::vector<size_t> open_angles;
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char here = text[at];
    const auto before = static_cast<unsigned char>(at > 0 ? text[at - 1] : ' ');
    // A quote that follows a digit or a letter separates digits.
    if (here == '"' || (here == '\'' && std::isxdigit(before) == 0)) {
      at = closing_quote(text, at);
    } else if (here == '(' || here == '[' || here == '{') {
      ++depth;
    } else if (here == ')' || here == ']' || here == '}') {
      --depth;
    } else if (depth > 0) {
      continue;
    } else if (here == ',') {
      commas.push_back(at);
    } else if (here == '<' && angle_brackets && before != ' ') {
      open_angles.push_back(commas.size());
    } else if (here == '>' && before != '-' && !open_angles.empty()) {
      commas.resize(open_angles.back());
      open_angles.pop_back();
    }
  }
  return commas;
}

inline std::string trimmed(std::string text) {
  text.erase(text.find_last_not_of(' ') + 1);
  text.erase(0, text.find_first_not_of(' '));
  return text;
}

inline std::vector<std::string> split_at(
    std::string_view text,
    std::vector<size_t> ends) {
  ends.push_back(text.size());
  std::vector<std::string> parts;
  size_t start = 0;
  for (const size_t end : ends) {
    parts.push_back(trimmed(std::string(text.substr(start, end - start))));
    start = end + 1;
  }
  return parts;
}

// Text alone cannot tell `f<a, b>(c)` from two comparisons, so the number of
// arguments decides. Where a pack or a macro stands for several, no text
// belongs to one argument, and they are numbered.
inline std::vector<std::string> argument_names(
    std::string_view text,
    size_t count) {
  for (const bool angle_brackets : {true, false}) {
    const auto commas = separators(text, angle_brackets);
    if (commas.size() + 1 == count && text.find("...") == std::string::npos) {
      return split_at(text, commas);
    }
  }
  std::vector<std::string> numbered;
  numbered.reserve(count);
  for (size_t position = 1; position <= count; ++position) {
    numbered.push_back("argument " + std::to_string(position));
  }
  return numbered;
}

// `x` for `samedev::allow_empty(x)` and its like. Any other text is kept.
inline std::string without_markers(const std::string& text) {
  for (const char* prefix : {"", "samedev::", "::samedev::"}) {
    for (const char* marker : {"allow_cpu_scalar(", "allow_empty("}) {
      const std::string call = std::string(prefix) + marker;
      if (text.rfind(call, 0) == 0 && text.back() == ')') {
        return without_markers(
            trimmed(text.substr(call.size(), text.size() - call.size() - 1)));
      }
    }
  }
  return text;
}

} // namespace samedev::detail
