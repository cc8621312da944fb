// The table of rules.

#ifndef SAMEDEV_CHECKS_RULES_RULES_H
#define SAMEDEV_CHECKS_RULES_RULES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace samedev {

class RuleContext;

struct Rule {
  enum DefaultType : uint8_t { On, Strict, OptIn };

  /// Without the `samedev-` prefix. Its page is docs/rules/NAME.md.
  llvm::StringRef Name;
  DefaultType Default;
  llvm::StringRef Summary;
  /// Null for a rule that is about no op.
  void (*Check)(RuleContext &);
};

llvm::ArrayRef<Rule> allRules();

/// Null if there is no such rule.
const Rule *findRule(llvm::StringRef Name);

} // namespace samedev

#endif // SAMEDEV_CHECKS_RULES_RULES_H
