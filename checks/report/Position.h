// A place in a source, as a report gives it.

#ifndef SAMEDEV_CHECKS_REPORT_POSITION_H
#define SAMEDEV_CHECKS_REPORT_POSITION_H

#include <compare>
#include <cstdint>
#include <string>

namespace samedev {

/// An absolute path, with a line and a byte column that count from 1.
struct Position {
  std::string Path;
  uint32_t Line = 0;
  uint32_t Column = 0;

  auto operator<=>(const Position &) const = default;
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_REPORT_POSITION_H
