#include "tool/files/SourceTextCache.h"
#include "tool/files/ReadFile.h"

using namespace llvm;

namespace samedev {

const SourceText &SourceTextCache::get(const std::string &Path) {
  if (!Texts.contains(Path))
    provide(Path, expectedToOptional(readBytes(Path)).value_or(""));
  return Texts.at(Path);
}

void SourceTextCache::provide(const std::string &Path, std::string Bytes) {
  Texts.try_emplace(Path, SourceText(std::move(Bytes)));
}

Position SourceTextCache::positionOf(const std::string &Path, size_t Offset) {
  const auto [Line, Column] = get(Path).lineAndColumn(Offset);
  return {Path, Line, Column};
}

} // namespace samedev
