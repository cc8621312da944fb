// The rules that judge one op's trace.

#ifndef SAMEDEV_CHECKS_RULES_OPRULES_H
#define SAMEDEV_CHECKS_RULES_OPRULES_H

#include "checks/queries/Precedence.h"
#include "checks/queries/Wording.h"
#include "checks/report/Rules.h"
#include "checks/rules/RuleContext.h"

namespace samedev {

#define RULE(Id, Name, Default, Level, Summary)
#define OP_RULE(Id, Name, Default, Level, Summary)                             \
  void check##Id(RuleContext &C);
#include "checks/report/Rules.def"

struct OpRule {
  RuleId Id;
  void (*Check)(RuleContext &);
};

inline constexpr OpRule OpRules[] = {
#define RULE(Id, Name, Default, Level, Summary)
#define OP_RULE(Id, Name, Default, Level, Summary) {RuleId::Id, check##Id},
#include "checks/report/Rules.def"
};

/// Reports what the others could not decide, so it runs after them all.
void checkUnverifiedOp(RuleContext &C);

} // namespace samedev

#endif // SAMEDEV_CHECKS_RULES_OPRULES_H
