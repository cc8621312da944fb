// Reads Python's two spellings of an element type: NumPy's typestr, and the
// buffer protocol's format.

#pragma once

#include <samedev/dtype.h>
#include <samedev/error.h>

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace samedev::detail {

inline bool is_foreign_byte_order(char order) {
  const uint16_t one = 1;
  const bool little = *reinterpret_cast<const unsigned char*>(&one) == 1;
  return little ? order == '>' || order == '!' : order == '<';
}

/// `kind` is NumPy's letter. Its 16-byte float is the platform's long double,
/// which no GPU has.
inline std::optional<DType> dtype_of_kind(char kind, int64_t bytes) {
  if (kind == 'V' && bytes >= 1 && bytes <= UINT16_MAX) {
    return DType{DTypeCode::Opaque, 8, static_cast<uint16_t>(bytes)};
  }
  constexpr std::string_view kinds = "biufc";
  constexpr DTypeCode codes[] = {
      DTypeCode::Bool,
      DTypeCode::Int,
      DTypeCode::UInt,
      DTypeCode::Float,
      DTypeCode::Complex};
  const size_t row = kinds.find(kind);
  if (row == std::string_view::npos || bytes < 1 ||
      bytes > (kind == 'c' ? 16 : 8)) {
    return std::nullopt;
  }
  const DType dtype{codes[row], static_cast<uint8_t>(bytes * 8)};
  return dtype.is_valid() ? std::optional(dtype) : std::nullopt;
}

inline DType require_readable(
    std::optional<DType> dtype,
    char order,
    const char* field,
    std::string_view text) {
  if (dtype && (dtype->bits == 8 || !is_foreign_byte_order(order))) {
    return *dtype;
  }
  throw Error(
      std::string(field) + " '" + std::string(text) + "' " +
      (dtype ? "is not in this machine's byte order"
             : "is not a supported element type"));
}

/// `<f4`: a byte order, a kind and a number of bytes.
inline DType parse_typestr(std::string_view text) {
  std::optional<DType> dtype;
  if (text.size() >= 3 && text.find_first_of("<>|=") == 0) {
    const char* end = text.data() + text.size();
    int64_t bytes = 0;
    if (std::from_chars(text.data() + 2, end, bytes).ptr == end) {
      dtype = dtype_of_kind(text[1], bytes);
    }
  }
  return require_readable(dtype, dtype ? text[0] : '=', "typestr", text);
}

/// `<f`: an optional byte order and a letter of the struct module's. A letter's
/// width depends on the byte order, so the buffer's item size is used.
inline DType parse_buffer_format(std::string_view text, int64_t itemsize) {
  const bool has_order = text.find_first_of("@=<>!") == 0;
  const std::string_view letters = text.substr(has_order ? 1 : 0);
  const auto is_one_of = [&](const char* set) {
    return letters.size() == 1 && letters.find_first_of(set) == 0;
  };
  char kind = '\0';
  if (is_one_of("?")) {
    kind = 'b';
  } else if (is_one_of("bhilqn")) {
    kind = 'i';
  } else if (is_one_of("cBHILQN")) {
    kind = 'u';
  } else if (is_one_of("efd")) {
    kind = 'f';
  } else if (letters == "Zf" || letters == "Zd") {
    kind = 'c';
  }
  return require_readable(
      dtype_of_kind(kind, itemsize), has_order ? text[0] : '@', "format", text);
}

} // namespace samedev::detail
