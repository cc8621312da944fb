// The rules, as users know them.

#ifndef SAMEDEV_CHECKS_REPORT_RULES_H
#define SAMEDEV_CHECKS_REPORT_RULES_H

#include "checks/report/Severity.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace samedev {

enum class RuleId : uint8_t {
#define RULE(Id, Name, Default, Level, Summary) Id,
#include "checks/report/Rules.def"
};

struct Rule {
  enum DefaultType : uint8_t { On, Strict, OptIn };

  RuleId Id;
  /// Without the `samedev-` prefix.
  llvm::StringRef Name;
  DefaultType Default;
  llvm::StringRef Summary;
  /// That of its worst findings.
  Severity Level = Severity::Error;
};

llvm::ArrayRef<Rule> allRules();
const Rule &ruleOf(RuleId Id);

/// Null if there is no such rule.
const Rule *findRule(llvm::StringRef Name);

} // namespace samedev

#endif // SAMEDEV_CHECKS_REPORT_RULES_H
