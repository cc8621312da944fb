#include "checks/report/Rules.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev {

static constexpr Rule Table[] = {
#define RULE(Id, Name, Default, Level, Summary)                                \
  {RuleId::Id, Name, Rule::Default, Summary, Severity::Level},
#include "checks/report/Rules.def"
};

llvm::ArrayRef<Rule> allRules() { return Table; }

const Rule &ruleOf(RuleId Id) {
  return *llvm::find_if(Table, [&](const Rule &R) { return R.Id == Id; });
}

const Rule *findRule(llvm::StringRef Name) {
  const Rule *It =
      llvm::find_if(Table, [&](const Rule &R) { return R.Name == Name; });
  return It == std::end(Table) ? nullptr : It;
}

} // namespace samedev
