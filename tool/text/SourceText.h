// A source's bytes, and the way between offsets in them and a report's lines
// and columns.

#ifndef SAMEDEV_TOOL_TEXT_SOURCETEXT_H
#define SAMEDEV_TOOL_TEXT_SOURCETEXT_H

#include "llvm/ADT/StringRef.h"
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace samedev {

/// Lines end as for Clang, at LF, CRLF or CR. Lines and columns count from 1,
/// the columns in bytes, and a byte order mark comes before the first.
class SourceText {
public:
  explicit SourceText(std::string Bytes = "");

  /// As they are in the file.
  llvm::StringRef bytes() const { return Bytes; }
  /// That of the first line, or else LF.
  llvm::StringRef lineEnding() const;
  /// The last one is empty if the text ends with a line ending.
  uint32_t lineCount() const { return Starts.size(); }
  /// Without its ending. Empty if there is no such line.
  llvm::StringRef line(uint32_t Number) const;

  /// A place beyond the end of its line, or of the text, is taken for that end.
  size_t offsetOf(uint32_t Line, uint32_t Column) const;
  std::pair<uint32_t, uint32_t> lineAndColumn(size_t Offset) const;

private:
  std::string Bytes;
  std::vector<size_t> Starts;
};

/// Drops UTF-8's byte order mark, and turns each lone CR into LF.
std::string normaliseText(llvm::StringRef Bytes);

} // namespace samedev

#endif // SAMEDEV_TOOL_TEXT_SOURCETEXT_H
