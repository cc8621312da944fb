// The sources that a report speaks of, each read once, unsaved text included.

#ifndef SAMEDEV_TOOL_FILES_SOURCETEXTCACHE_H
#define SAMEDEV_TOOL_FILES_SOURCETEXTCACHE_H

#include "checks/report/Position.h"
#include "tool/text/SourceText.h"
#include <map>

namespace samedev {

class SourceTextCache {
public:
  /// Empty if the file cannot be read. The reference stays valid.
  const SourceText &get(const std::string &Path);
  /// For a file that need not be on this machine.
  void provide(const std::string &Path, std::string Bytes);

  size_t offsetOf(const Position &Where) {
    return get(Where.Path).offsetOf(Where.Line, Where.Column);
  }
  Position positionOf(const std::string &Path, size_t Offset);

private:
  std::map<std::string, SourceText> Texts;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_FILES_SOURCETEXTCACHE_H
