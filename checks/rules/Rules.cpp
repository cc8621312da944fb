#include "checks/rules/Rules.h"
#include "checks/rules/Context.h"

namespace samedev {

// `unverified-op` comes last, since it reports what the others could not
// decide.
static constexpr Rule Table[] = {
    {"missing-check", Rule::On,
     "tensors reach device work together, and nothing checks their devices",
     checkMissingCheck},
    {"incomplete-check", Rule::On, "a same-device check leaves a tensor out",
     checkIncompleteCheck},
    {"pack-check", Rule::Strict,
     "an op does not call SAMEDEV_CHECK before it uses its tensors",
     checkPackCheck},
    {"missing-guard", Rule::On,
     "device work runs while another device may be current", checkMissingGuard},
    {"unverified-op", Rule::On,
     "the verdict depends on code that cannot be seen", checkUnverifiedOp},
};

llvm::ArrayRef<Rule> allRules() { return Table; }

const Rule *findRule(llvm::StringRef Name) {
  const Rule *It =
      llvm::find_if(Table, [&](const Rule &R) { return R.Name == Name; });
  return It == std::end(Table) ? nullptr : It;
}

} // namespace samedev
