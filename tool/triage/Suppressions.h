// Reads the comments that suppress findings, by clang-tidy's rules. Its own
// reader cannot say which comment it went by, or list them.

#ifndef SAMEDEV_TOOL_TRIAGE_SUPPRESSIONS_H
#define SAMEDEV_TOOL_TRIAGE_SUPPRESSIONS_H

#include "tool/text/SourceText.h"
#include <optional>

namespace samedev {

struct Suppression {
  enum KindType : uint8_t { ThisLine, NextLine, Begin, End };

  KindType Kind = ThisLine;
  /// The offsets of the keyword with its list.
  size_t Start = 0;
  size_t Stop = 0;
  /// The globs in its list. With no list, it suppresses every rule.
  std::optional<std::vector<llvm::StringRef>> Globs;
  /// The offsets that it covers; none for an end, or a begin without one.
  size_t From = 0;
  size_t To = 0;
  /// For a begin or an end, whether it has its partner.
  bool IsPaired = false;

  /// `Rule` has no prefix.
  bool matches(llvm::StringRef Rule) const;
};

/// `*` stands for any text.
bool globMatchesRule(llvm::StringRef Glob, llvm::StringRef Rule);

bool mayHoldSuppressions(llvm::StringRef Text);

/// In order. They point into the text.
std::vector<Suppression> readSuppressions(const SourceText &Text);

} // namespace samedev

#endif // SAMEDEV_TOOL_TRIAGE_SUPPRESSIONS_H
