// How much a finding matters.

#ifndef SAMEDEV_CHECKS_REPORT_SEVERITY_H
#define SAMEDEV_CHECKS_REPORT_SEVERITY_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace samedev {

/// Later is worse.
enum class Severity : uint8_t {
  /// Hygiene.
  Note,
  /// It takes a side stream, the package rules it out, or it is only a doubt.
  Warning,
  /// A call can crash, or compute wrong values.
  Error,
};

/// The worst first.
inline constexpr Severity AllSeverities[] = {Severity::Error, Severity::Warning,
                                             Severity::Note};

inline llvm::StringRef severityName(Severity Level) {
  constexpr llvm::StringLiteral Names[] = {"note", "warning", "error"};
  return Names[static_cast<size_t>(Level)];
}

inline std::optional<Severity> findSeverity(llvm::StringRef Name) {
  for (const Severity Level : AllSeverities)
    if (severityName(Level) == Name)
      return Level;
  return std::nullopt;
}

} // namespace samedev

#endif // SAMEDEV_CHECKS_REPORT_SEVERITY_H
