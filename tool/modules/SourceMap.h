// Leads from a source that a script composes back to where its pieces are
// written.

#ifndef SAMEDEV_TOOL_MODULES_SOURCEMAP_H
#define SAMEDEV_TOOL_MODULES_SOURCEMAP_H

#include "checks/parsed/ParsedFile.h"
#include "checks/report/Position.h"
#include "tool/script/Text.h"
#include "tool/text/SourceText.h"

namespace samedev {

class SourceMap {
public:
  /// What is written nowhere is put `At` the call that compiles the source.
  SourceMap(const script::Text &Source, Position At);

  /// The script first.
  llvm::ArrayRef<std::string> files() const { return Files; }

  /// Moves the places in the facts of the composed source to those files.
  void apply(ParsedFile &Facts) const;

private:
  struct Piece {
    size_t Start;
    /// Nowhere if it was computed.
    Position Written;
  };

  Position find(uint32_t Line, uint32_t Column) const;

  SourceText Composed;
  Position Call;
  std::vector<Piece> Pieces;
  std::vector<std::string> Files;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_MODULES_SOURCEMAP_H
