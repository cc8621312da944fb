// Makes text fit for a message, whatever bytes it came from.

#ifndef SAMEDEV_TOOL_TEXT_STRINGS_H
#define SAMEDEV_TOOL_TEXT_STRINGS_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>

namespace samedev {

/// A column that counts bytes, as one that counts UTF-16 code units.
uint32_t utf16Column(llvm::StringRef Line, uint32_t Column);

/// Replaces the bytes that are not UTF-8.
std::string validUtf8(llvm::StringRef Text);

/// Safe for a terminal: control characters are spelt out, as in `<U+001B>`.
std::string printable(llvm::StringRef Text);

/// Such as `1 file` or `2 files`.
std::string counted(size_t Count, llvm::StringRef Noun);

} // namespace samedev

#endif // SAMEDEV_TOOL_TEXT_STRINGS_H
