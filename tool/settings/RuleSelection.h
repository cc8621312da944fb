// Turns the rule names that the user gives into rows of the rule table.

#ifndef SAMEDEV_TOOL_SETTINGS_RULESELECTION_H
#define SAMEDEV_TOOL_SETTINGS_RULESELECTION_H

#include "checks/report/Rules.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace samedev {

/// The name may have the `samedev-` prefix. The error suggests a near name.
llvm::Expected<const Rule *> lookUpRule(llvm::ArrayRef<Rule> Table,
                                        llvm::StringRef Name);

struct RuleChoice {
  /// If not empty, it replaces the rules that are on by default.
  std::vector<std::string> Select;
  std::vector<std::string> ExtendSelect;
  std::vector<std::string> Ignore;
  std::optional<bool> Strict;
  /// The least severity that fails the run.
  std::optional<Severity> FailOn = {};
};

bool isStrict(const RuleChoice &FromFlags, const RuleChoice &FromSettings);

/// In the table's order. What is given on the command line wins over what is
/// configured in the settings. It is an error if no rule is left.
llvm::Expected<std::vector<const Rule *>>
selectRules(llvm::ArrayRef<Rule> Table, const RuleChoice &FromFlags,
            const RuleChoice &FromSettings);

} // namespace samedev

#endif // SAMEDEV_TOOL_SETTINGS_RULESELECTION_H
