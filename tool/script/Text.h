// A Python string that remembers where each of its pieces was written.

#ifndef SAMEDEV_TOOL_SCRIPT_TEXT_H
#define SAMEDEV_TOOL_SCRIPT_TEXT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace samedev::script {

/// In a string, it stands for a piece that is not known.
constexpr llvm::StringLiteral Hole = "\1";

class Text {
public:
  /// It lasts until the next one starts.
  struct Piece {
    size_t Start;
    /// Empty if it was computed. The string must outlive the text.
    llvm::StringRef File;
    size_t Offset;
  };

  Text() = default;
  explicit Text(llvm::StringRef Bytes, llvm::StringRef File = "",
                size_t Offset = 0);

  llvm::StringRef bytes() const { return Bytes; }
  llvm::ArrayRef<Piece> pieces() const { return Pieces; }
  bool hasHole() const { return bytes().contains(Hole); }

  Text &operator+=(const Text &More);
  /// `Part` lies in `bytes()`.
  Text slice(llvm::StringRef Part) const;
  Text replace(llvm::StringRef Old, const Text &New) const;

private:
  std::string Bytes;
  std::vector<Piece> Pieces;
};

} // namespace samedev::script

#endif // SAMEDEV_TOOL_SCRIPT_TEXT_H
